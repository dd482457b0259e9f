/* What the driver and the checks of exercise 12 exchange. */
#ifndef GRADER_COURSE_12_PROTOCOL_H
#define GRADER_COURSE_12_PROTOCOL_H

#include "ex12.h"

#include <stdint.h>

enum {
    FIXED_KERNELS = 19, /* the rest are drawn from the source */
    KERNEL_COUNT = FIXED_KERNELS + 8,
    WINDOW_LIMIT = 3 * MAX_WINDOWS, /* the driver abandons a call that asks for more */
};

struct question {
    double windows_ns[KERNEL_COUNT][WINDOW_LIMIT];
};

/* One for each kernel. */
struct answer {
    uint64_t taken; /* counted by the driver */
    uint64_t returned;
    uint64_t settled, windows;
    double last_ns;
};

#endif
