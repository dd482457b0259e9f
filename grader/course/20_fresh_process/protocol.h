/* What the checks and the driver of exercise 20 say to each other. The input is the number of
 * cases, as an unsigned, and the output is the int that was returned. Case i leaves a mark with the
 * tag i, and calls kernel i % KERNEL_LIMIT. */

#include "ex20.h"

enum {
    MOST_CASES = 10,
};
