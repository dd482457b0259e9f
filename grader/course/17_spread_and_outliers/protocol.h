/* What the checks and the driver of exercise 17 say to each other. */
#ifndef GRADER_COURSE_17_PROTOCOL_H
#define GRADER_COURSE_17_PROTOCOL_H

#include "ex17.h"

#include <assert.h>

enum {
    SET_COUNT = 18,
    POOL_SIZE = MAX_VALUES + 400,
};

struct question {
    size_t starts[SET_COUNT + 1]; /* of each set in the pool */
    double pool[POOL_SIZE];
};

struct answer {
    struct {
        double median, p95, iqr;
        uint64_t outliers, noisy, changed_input;
    } sets[SET_COUNT];
    unsigned char flagged[POOL_SIZE];
};

static_assert(MAX_VALUES >= 101, "every set must fit");
static_assert(NOISY_IQR_PERCENT == 10 && NOISY_OUTLIER_PERCENT == 10,
              "the fixed sets lie on and around these limits");

#endif
