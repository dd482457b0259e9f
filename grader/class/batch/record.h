/* What a results folder remembers between runs, besides marks: which assignment it belongs to, the
 * private seed of its ranking, and every decision that is in force. */
#ifndef GRADER_CLASS_BATCH_RECORD_H
#define GRADER_CLASS_BATCH_RECORD_H

#include "grader/class/batch/marking.h"

#define RECORD_DECISIONS "state/decisions.csv"

/* state/assignment.json. */
struct record {
    const char *name;      /* "" if the folder has none yet */
    const char *exercises; /* as "1-10,24"; "" for a new folder */
    const char *column;    /* the gradebook's number for it, or "" */
    bool is_provisional;   /* nobody named the exercises, so they may yet grow or shrink */
    bool had_rulings, had_times;
    uint64_t private_seed; /* or 0 */
};

/* before is the folder's last results, or NULL. */
bool record_load(const char *out, const struct cohort *before, struct record *record,
                 struct error *error);
bool record_save(const char *out, const struct record *record, struct error *error);

/* Refuses unless the folder is new or is this run's assignment's, and sets the cohort's. name is
 * what the instructor called it, or NULL. */
bool record_settle_assignment(struct marking *marking, const char *name, struct record *record,
                              struct error *error);

/* Sets the marking's decisions: those that the folder kept, and then those among the given ones
 * that are new and are for this assignment. */
bool record_admit_decisions(struct marking *marking, struct list given, struct error *error);
bool record_save_decisions(const struct marking *marking, struct error *error);

/* Adds those that a folder has kept, if any. */
bool record_load_decisions(const struct marking *marking, const char *out, struct list *decisions,
                           struct error *error);

/* The same for rows about one student, exercise and topic. */
const char *record_subject_of(const struct decision *decision);

#endif
