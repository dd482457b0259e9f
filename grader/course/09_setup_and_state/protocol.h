/* What the checks and the driver of exercise 9 say to each other. */

#include "ex09.h"

/* The tags of the marks. A sort's value is 1 if the table was freshly refilled. */
enum step {
    STEP_OURS,
    STEP_THEIRS,
    STEP_REFILL,
    STEP_COUNT,
};

/* The input. The output is a struct race. */
struct costs {
    uint64_t ns[STEP_COUNT];
};
