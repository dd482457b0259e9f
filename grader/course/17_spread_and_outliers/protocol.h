/* What the checks and the driver of exercise 17 say to each other. */
#ifndef GRADER_COURSE_17_PROTOCOL_H
#define GRADER_COURSE_17_PROTOCOL_H

#include "ex17.h"

#include <assert.h>

enum {
    ORDINARY_SETS = 6,
    FIXED_SETS = 20,
    SET_COUNT = FIXED_SETS + 24,
    DRAWN_SIZE_LIMIT = 200,
    POOL_SIZE = MAX_VALUES + SET_COUNT * DRAWN_SIZE_LIMIT,
};

struct question {
    size_t starts[SET_COUNT + 1]; /* of each set in the pool */
    double pool[POOL_SIZE];
};

struct description {
    double median, p95, iqr;
    uint64_t outliers, noisy, changed_input;
};

struct answer {
    struct description sets[SET_COUNT];
    unsigned char flagged[POOL_SIZE];
};

static_assert((int)MAX_VALUES >= (int)DRAWN_SIZE_LIMIT, "every set must fit");
static_assert(NOISY_IQR_PERCENT == 10 && NOISY_OUTLIER_PERCENT == 10,
              "the fixed sets lie on and around these limits");

#endif
