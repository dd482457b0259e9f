/* What the checks and the driver of exercise 23 say to each other. */

#include "ex23.h"

/* So that the figures are a few nanoseconds, and differ by less than one. */
enum {
    CALLS_PER_ITERATION = 1000000
};

/* Each iteration calls kernel 0 and leaves a mark with its time. The output is a struct estimate.
 */
struct question {
    size_t processes, iterations;
};

static_assert(MAX_PROCESSES >= 4 && MAX_ITERATIONS >= 6, "the fixed shapes must fit");
