/* What the checks and the driver of exercise 8 say to each other. */

#include "ex08.h"

enum {
    ROUND_COUNT = 4, /* the last is drawn from the source */
};

/* The input is ROUND_COUNT of these, and the output a time for each. */
struct round {
    uint64_t start, count, cost_ns;
};
