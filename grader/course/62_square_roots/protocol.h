/* What the checks and the driver of lab 62 say to each other. */
#ifndef GRADER_COURSE_62_PROTOCOL_H
#define GRADER_COURSE_62_PROTOCOL_H

#include "grader/checks/review_protocol.h"

#include "ex62.h"

/* The scenario's kernels. */
enum step {
    STEP_OLD_SMALL,
    STEP_OLD_LARGE,
    STEP_NEW,
    STEP_COUNT,
};

struct lab_machine {
    uint64_t numbers[NUMBERS];
    uint64_t wrong_for; /* the one number whose root_new is too large, or 0 */
    uint64_t costs_ns[STEP_COUNT];
    uint64_t uptime_ns;
};

static inline enum step old_step_for(uint64_t n)
{
    return n >> 32 ? STEP_OLD_LARGE : STEP_OLD_SMALL;
}

#endif
