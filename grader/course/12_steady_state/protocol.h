/* What the driver and the checks of exercise 12 exchange. */

#include "ex12.h"

enum {
    FIXED_KERNELS = 19, /* the rest are drawn from the source */
    KERNEL_COUNT = FIXED_KERNELS + 8,
    WINDOW_LIMIT = 3 * MAX_WINDOWS, /* the driver abandons a call that asks for more */
};

/* The input has one for each kernel. */
struct series {
    double windows_ns[WINDOW_LIMIT];
};

/* One for each kernel. */
struct answer {
    uint64_t taken; /* counted by the driver */
    uint64_t returned;
    uint64_t settled, windows;
    double last_ns;
};
