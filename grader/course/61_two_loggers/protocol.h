/* What the checks and the driver of lab 61 say to each other. */
#ifndef GRADER_COURSE_61_PROTOCOL_H
#define GRADER_COURSE_61_PROTOCOL_H

#include "ex61.h"
#include "grader/machine/scenario.h"

enum trait {
    VIRTUAL = 1,
    SERVER = 2,
    ROUTER = 4,
};

/* The scenario's kernels. */
enum step {
    STEP_DIRECT,
    STEP_COLLECT,
    STEP_WRITE_BUFFER,
    STEP_COUNT,
};

struct lab_machine {
    struct scenario scenario;
    unsigned buffer_lines, lines_held_at_start;
};

#endif
