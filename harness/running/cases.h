/* The cases that a program has added. */
#ifndef HARNESS_RUNNING_CASES_H
#define HARNESS_RUNNING_CASES_H

#include "harness/benchlings.h"

enum {
    BL_CASE_LIMIT = 10000,
    BL_NAME_LIMIT_BYTES = 200,
    BL_NAME_ROOM = 4 * BL_NAME_LIMIT_BYTES + 1, /* with every byte spelled out as \xNN */
};

struct bl_case {
    char *group; /* "parse", or with a parameter "parse/1000": rivals have the same */
    char *name;  /* the group, a slash and the candidate */
    void (*run)(struct bl_state *state);
    const void *context;
    int64_t parameter;
};

/* In the order of adding, except that the cases of a group are next to each other. */
const struct bl_case *bl_cases(size_t *count);

/* Why the cases cannot be run (none, too many, a bad or repeated name), or NULL. */
const char *bl_cases_problem(void);

const char *bl_candidate_of(const struct bl_case *benchmark);

#endif
