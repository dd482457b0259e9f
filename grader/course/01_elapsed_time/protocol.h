/* What the checks and the driver of exercise 1 say to each other. */

#include "ex01.h"

enum entry {
    ENTRY_ELAPSED,
    ENTRY_TICKS,
};

enum {
    CASE_COUNT = 128, /* a few are chosen, and the rest are drawn from the source */
};

/* The input is CASE_COUNT of these, and the output a uint64_t for each. */
struct question {
    struct timespec start, end;       /* for elapsed_ns */
    uint64_t ticks, ticks_per_second; /* for ticks_to_ns */
};
