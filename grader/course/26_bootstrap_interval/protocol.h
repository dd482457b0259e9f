/* What the checks and the driver of exercise 26 say to each other. */
#ifndef GRADER_COURSE_26_PROTOCOL_H
#define GRADER_COURSE_26_PROTOCOL_H

#include "ex26.h"

#include <assert.h>

enum {
    SET_COUNT = 4,
    CALL_COUNT = 9,
};

struct question {
    struct timings sets[SET_COUNT];
    struct {
        size_t set, resamples;
        uint64_t seed;
    } calls[CALL_COUNT];
};

/* The output has one for each call. */
struct answer {
    struct interval interval;
    uint64_t changed_input;
};

static_assert(MAX_PROCESSES == 100 && MAX_ITERATIONS >= 20 && MAX_RESAMPLES >= 10000,
              "the chances behind the checks are worked out for these sizes");

#endif
