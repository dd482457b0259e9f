/* What the checks and the driver of exercise 19 say to each other. */

#include "ex19.h"

enum {
    FIXED_LOGS = 13,
    LOG_COUNT = FIXED_LOGS + 12,
    DRAWN_COUNT_LIMIT = 100, /* of each outcome */
};

/* The input is LOG_COUNT of these. */
struct log {
    size_t count, counts[3]; /* in all, and by outcome */
    struct request requests[MAX_REQUESTS];
};

/* The output has one for each log. Index 0 is the p50, and 1 the p95. */
struct answer {
    size_t counts[3]; /* by outcome */
    double ms[2];
    uint64_t at_least[2];
    uint64_t changed_input;
};

static_assert(MAX_REQUESTS >= 10000, "the longest log must fit");
