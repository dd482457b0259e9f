/* The parts of exercise 22's checks. */
#ifndef GRADER_COURSE_22_CHECKS_H
#define GRADER_COURSE_22_CHECKS_H

#include "grader/checks/exercise.h"
#include "protocol.h"

enum {
    FIXED_SUITES = 4,
};

struct suite {
    const char *checks; /* those that need its run */
    struct question question;
    struct kernel_model kernels[KERNEL_LIMIT];
};

extern const struct suite fixed_suites[FIXED_SUITES];

/* Cases that end in every way, in any order. None ends near its limit. */
struct suite draw_suite(struct bl_random *random, bool with_a_hang, bool with_crashes);

#endif
