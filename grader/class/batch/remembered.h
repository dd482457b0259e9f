/* What was handed in when a decision was first seen. A row from questions.csv carries that itself.
 * For a row that someone added, and for the course file, it is kept in state/decisions.json. */
#ifndef GRADER_CLASS_BATCH_REMEMBERED_H
#define GRADER_CLASS_BATCH_REMEMBERED_H

#include "grader/base/json.h"
#include "grader/class/policy/decisions.h"

struct remembered {
    cJSON *json;
    const struct cohort *before; /* the last run's results, or NULL */
};

/* A results folder that has no such file yet is no error. */
bool remembered_load(const char *out, struct remembered *remembered, struct error *error);
bool remembered_save(const char *out, const struct remembered *remembered, struct error *error);
void remembered_free(struct remembered *remembered);

/* The version that a decision is about. If it is new, that is the one given. */
uint64_t remembered_version(struct remembered *remembered, const struct decision *decision,
                            uint64_t version);

#endif
