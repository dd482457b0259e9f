/* Whom each decision is about, and whether it is still about what they handed in. */
#ifndef GRADER_CLASS_BATCH_BEARINGS_H
#define GRADER_CLASS_BATCH_BEARINGS_H

#include "grader/class/batch/marking.h"

enum weight {
    WEIGHT_STALE,
    WEIGHT_STALE_OVERRIDE, /* the course file's mark stands, as a provisional one */
    WEIGHT_GROUP,
    WEIGHT_STUDENT,
    WEIGHT_TIE_BREAK,
};

/* One decision as it bears on one student. */
struct bearing {
    const struct decision *decision;
    struct student *student;
    size_t column; /* SIZE_MAX for the whole hand-in */
    enum weight weight;
};

struct bearings {
    struct bearing *items;
    size_t count;
};

/* Adds a bearing for each student whom the decision is about. */
bool bearings_collect(struct cohort *cohort, struct marking *marking,
                      const struct decision *decision, struct bearings *bearings,
                      struct error *error);

#endif
