/* What the checks and the driver of exercise 27 say to each other. */

#include "ex27.h"

enum {
    FIXED_PAIRS = 11,
    PAIR_COUNT = FIXED_PAIRS + 12,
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

static_assert(MAX_VALUES >= 200, "every pair must fit");
