/* What the checks and the driver of exercise 4 say to each other. */

#include "ex04.h"

enum entry {
    ENTRY_STEP,
    ENTRY_COST,
};

enum {
    FIXED_CLOCKS = 7,
    CLOCK_COUNT = FIXED_CLOCKS + 3,
    JUMPS_IN_A_ROW = 5,
    UNINTERRUPTED = JUMPS_IN_A_ROW,
    READING_LIMIT = 2000000, /* the driver abandons a call that takes one more */
};

/* The input is CLOCK_COUNT of these. */
struct clock_spec {
    uint64_t origin_ns, step_ns, cost_ns;
};

struct answer {
    double value_ns;
    uint64_t readings, jumps;
};

/* The output has one of these for each clock. */
struct answers {
    struct answer by_jump[UNINTERRUPTED + 1]; /* by which jump in five is stretched */
};
