/* What the checks and the driver of exercise 27 say to each other. */
#ifndef GRADER_COURSE_27_PROTOCOL_H
#define GRADER_COURSE_27_PROTOCOL_H

#include "ex27.h"

#include <assert.h>

enum {
    PAIR_COUNT = 11,
};

/* The input is PAIR_COUNT of these. */
struct pair {
    size_t a_count, b_count;
    double a[MAX_VALUES], b[MAX_VALUES];
};

/* The output has one for each. */
struct answer {
    struct rank_test test;
    size_t changed_input;
};

static_assert(MAX_VALUES >= 41, "every pair must fit");

#endif
