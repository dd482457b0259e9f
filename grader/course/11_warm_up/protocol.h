/* What the checks and the driver of exercise 11 say to each other. */

#include "ex11.h"

enum {
    KERNEL_COUNT = 3, /* in each run */
};

/* The output has one of these for each kernel. */
struct answer {
    struct sample samples[SAMPLE_COUNT + 1]; /* the spare shows a store past the end */
};
