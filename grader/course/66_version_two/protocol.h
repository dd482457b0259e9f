/* What the checks and the driver of lab 66 say to each other. */
#ifndef GRADER_COURSE_66_PROTOCOL_H
#define GRADER_COURSE_66_PROTOCOL_H

#include "ex66.h"

enum trait {
    LAPTOP = 1,
    BUILDER = 2,
    SERVER = 4,
};

enum {
    RUN_BUDGET = 640,
    DRIFTING_RUNS = 96, /* then the machine has settled */
};

struct lab_machine {
    double times_ns[CASES]; /* of version 1 */
    double speedups[CASES];
    double drift;      /* each run takes this fraction longer than it would have one run earlier */
    double cold_extra; /* the fraction added to a case's first run, by either version */
    double noise;      /* the most that other work adds to a run, as a fraction */
    bool swapped;
};

#endif
