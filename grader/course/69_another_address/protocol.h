/* What the checks and the driver of lab 69 say to each other. */
#ifndef GRADER_COURSE_69_PROTOCOL_H
#define GRADER_COURSE_69_PROTOCOL_H

#include "ex69.h"

#include <stdint.h>

enum level {
    BUILD,
    PROCESS,
    BATCH,
    LEVEL_COUNT,
};

/* Each thing that is made is logged as a call of one of the scenario's kernels. */
static inline unsigned kernel_for(enum version version, enum level level)
{
    return version * LEVEL_COUNT + level;
}

struct lab_machine {
    double mean_ns[2];
    double deviations[LEVEL_COUNT]; /* of each level's luck, as fractions */
    uint64_t seeds[LEVEL_COUNT];
};

#endif
