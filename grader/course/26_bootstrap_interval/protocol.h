/* What the checks and the driver of exercise 26 say to each other. */

#include "ex26.h"

enum {
    KNOWN_SETS = 5, /* whose intervals are the same for every generator */
    LARGEST_SET = KNOWN_SETS,
    SEEDS_SET, /* which is tried with many seeds and few resamples */
    SET_COUNT,

    SEED_COUNT = 64,
    REPEATED_SEEDS = 8,
    /* One for each set, then the rest of the seeds, and then the first few of those again. */
    CALL_COUNT = SEEDS_SET + SEED_COUNT + REPEATED_SEEDS,
};

struct question {
    struct timings sets[SET_COUNT];
    struct call {
        size_t set, resamples;
        uint64_t seed;
    } calls[CALL_COUNT];
};

/* The output has one for each call. */
struct answer {
    struct interval interval;
    uint64_t changed_input;
};

static_assert(MAX_PROCESSES == 100 && MAX_ITERATIONS >= 20 && MAX_RESAMPLES >= 20000,
              "the chances behind the checks are worked out for these sizes");
