/* How a live run tells `benchlings run` what it expected. The command names a file in a variable of
 * the environment, and the run appends a record to it for each call of live_expect. A file outlives
 * a run that the student's code has crashed, and the command prints the ending either way. */
#ifndef GRADER_LIVE_EXPECTATIONS_H
#define GRADER_LIVE_EXPECTATIONS_H

#include <stdint.h>

/* Its value is the command's process id, a space and the file's path. */
#define EXPECTATIONS_VARIABLE "BENCHLINGS_EXPECTATIONS"

enum {
    EXPECTATIONS_LIMIT = 64, /* records in one run */
    EXPECTATION_TEXT_BYTES = 510,
};

struct expectation {
    /* How long the run's first process had been running by then, and how long it had been ready to
     * run with no processor free. Both are 0 where Linux does not keep count. */
    uint64_t running_ns, ready_ns;
    uint8_t timed; /* it rests on the real clock, so that a busy machine can upset it */
    uint8_t shown;
    char text[EXPECTATION_TEXT_BYTES];
};

#endif
