/* What the checks and the driver of exercise 31 say to each other. */

#include "ex31.h"

enum file {
    FILE_CPUINFO,
    FILE_KERNEL,
    FILE_GOVERNOR,
    FILE_SMT,
    FILE_NO_TURBO,
    FILE_BOOST,
    FILE_COUNT,
};

enum {
    FIXED_HOSTS = 10,
    HOST_COUNT = FIXED_HOSTS + 8,
    TEXT_LIMIT = 4096,
    RECORD_LIMIT = 1 << 16,
};

/* The input is HOST_COUNT of these. */
struct host {
    struct {
        int exists;
        char text[TEXT_LIMIT];
    } files[FILE_COUNT];
    char flags[TEXT_LIMIT];
    uint64_t seed;
};

/* The output has one for each. */
struct answer {
    uint64_t closed_out;
    char record[RECORD_LIMIT];
};
