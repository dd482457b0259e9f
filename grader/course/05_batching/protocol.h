/* What the checks and the driver of exercise 5 say to each other. */

#include "ex05.h"

enum entry {
    ENTRY_TAKE,     /* from the number of kernels, as an unsigned, to a sample of each */
    ENTRY_PER_CALL, /* from DIVISION_COUNT samples to a double for each */
};

enum {
    DIVISION_COUNT = 16,
};
