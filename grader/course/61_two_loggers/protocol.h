/* What the checks and the driver of lab 61 say to each other. */
#ifndef GRADER_COURSE_61_PROTOCOL_H
#define GRADER_COURSE_61_PROTOCOL_H

#include "ex61.h"
#include "grader/checks/review_protocol.h"

/* The scenario's kernels. */
enum step {
    STEP_DIRECT,
    STEP_COLLECT,
    STEP_WRITE_BUFFER,
    STEP_COUNT,
};

struct lab_machine {
    struct {
        uint64_t work_ns, wait_ns;
    } steps[STEP_COUNT];
    struct clock_model clock;
    unsigned buffer_lines, lines_held_at_start;
};

#endif
