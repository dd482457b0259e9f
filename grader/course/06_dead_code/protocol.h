/* What the checks and the driver of exercise 6 say to each other. */

#include "ex06.h"

enum {
    ROUND_COUNT = 4, /* the last is drawn from the source */
};

/* The input is ROUND_COUNT of these, and the output a time for each. */
struct round {
    uint64_t count, cost_ns;
    uint64_t keep_bits, set_bits; /* of each hash, so that some rounds give all 0s or all 1s */
};
