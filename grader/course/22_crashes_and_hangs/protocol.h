/* What the checks and the driver of exercise 22 say to each other. */

#include "ex22.h"

/* Case i sets the progress to i + 1, calls kernel i, and then returns returns[i]. */
struct question {
    unsigned count, limit_s;
    int returns[KERNEL_LIMIT];
};

/* The output has one for each case. The driver leaves a mark when run_guarded returns. */
struct answer {
    int verdict, detail;
};
