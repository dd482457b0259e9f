/* What the checks and the driver of exercise 24 say to each other. */

#include "ex24.h"

enum entry {
    ENTRY_BENCH,     /* once for each kernel; the input is their number, as an unsigned */
    ENTRY_BENCH_ALL, /* over the kernels, likewise */
    ENTRY_MEDIAN,
    ENTRY_P95,
};

enum {
    CASE_LIMIT = 8,
    UNWRITTEN = 0xa5, /* every byte of out, before bench_all */
};

struct answer {
    struct result results[CASE_LIMIT];
    int returned;
};
