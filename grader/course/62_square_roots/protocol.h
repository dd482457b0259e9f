/* What the checks and the driver of lab 62 say to each other. */
#ifndef GRADER_COURSE_62_PROTOCOL_H
#define GRADER_COURSE_62_PROTOCOL_H

#include "ex62.h"

enum trait {
    SERVER = 1,
    PHONE = 2,
};

/* The scenario's kernels. */
enum step {
    STEP_OLD,
    STEP_NEW,
    STEP_OLD_LARGE, /* follows STEP_OLD for a large number, and costs as much again */
};

struct lab_machine {
    uint64_t numbers[NUMBERS];
    uint64_t wrong_for; /* the one number whose root_new is too large, or 0 */
    uint64_t old_ns, new_ns, uptime_ns;
};

static inline bool is_large(uint64_t n)
{
    return n > UINT32_MAX;
}

#endif
