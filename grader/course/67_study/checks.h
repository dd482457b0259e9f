/* What the study's checks share. */
#ifndef GRADER_COURSE_67_STUDY_CHECKS_H
#define GRADER_COURSE_67_STUDY_CHECKS_H

#include "grader/checks/exercise.h"
#include "grader/course/67_study/protocol.h"

/* Two cases that the harness would compare. */
struct group {
    const struct case_record *cases[RIVAL_COUNT];
    size_t place;     /* among the groups, in the order of adding */
    uint64_t size;    /* keys in the set */
    uint64_t lookups; /* in one iteration */
};

struct study {
    struct study_record record;      /* a copy, whose names all end */
    struct group groups[SIZE_LIMIT]; /* from the smallest size up */
    size_t count;
};

/* As the harness prints it: "lookup/64/sorted". */
struct long_phrase case_name(const struct case_record *record);

/* checks_inputs.c */
struct finding group_inputs_fault(const struct group *group);
double group_hit_share(const struct group *group);

/* checks_claim.c: runs draw_claim, and judges the checks "conclusion" and "parts". */
void study_judge_claims(struct judge *judge, const struct study *study);

#endif
