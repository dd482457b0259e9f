/* What the checks and the driver of exercise 19 say to each other. */
#ifndef GRADER_COURSE_19_PROTOCOL_H
#define GRADER_COURSE_19_PROTOCOL_H

#include "ex19.h"

#include <assert.h>

enum {
    FIXED_LOGS = 13,
    LOG_COUNT = FIXED_LOGS + 12,
    DRAWN_COUNT_LIMIT = 100, /* of each outcome */
    POOL_SIZE = MAX_REQUESTS + LOG_COUNT * 3 * DRAWN_COUNT_LIMIT,
};

struct question {
    size_t starts[LOG_COUNT + 1]; /* of each log in the pool */
    size_t counts[LOG_COUNT][3];  /* by outcome */
    struct request pool[POOL_SIZE];
};

/* The output has one for each log. Index 0 is the p50, and 1 the p95. */
struct answer {
    uint64_t counts[3]; /* by outcome */
    double ms[2];
    uint64_t at_least[2];
    uint64_t changed_input;
};

static_assert(MAX_REQUESTS >= 10000, "the longest log must fit");

#endif
