/* What the study's checks share. Each function returns the first thing that it finds wrong. */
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

/* Fills in the groups from the record. Nothing else here can be used unless this finds no fault. */
struct finding study_read_cases(struct study *study);

struct finding study_sizes_fault(const struct study *study);
struct finding case_setup_fault(const struct case_record *record);
struct finding group_answers_fault(const struct group *group);
struct finding group_inputs_fault(const struct group *group);

double group_hit_share(const struct group *group);

/* Makes up results for the study's groups. The first half of the machines depend on the seed alone,
 * and the second half on the source too. */
void tables_draw(struct tables *tables, const struct study *study, struct judge *judge);

/* Whether every machine drew the same from_size. */
bool claims_are_all_alike(const struct claim_record *claims);

struct finding claims_threshold_fault(const struct claim_record *claims);
struct finding claim_conclusion_fault(const struct study *study, const struct table *table,
                                      const struct claim *claim);
struct finding claim_parts_fault(const struct study *study, const struct table *table,
                                 const struct claim_record *record);

#endif
