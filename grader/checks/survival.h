/* What the real optimiser left of a timed loop. The driver defines the work, out of the compiler's
 * sight, and logs each call as runtime_mark(round, argument, cost). A mark with any other tag keeps
 * one round's readings apart from the next round's. */
#ifndef GRADER_CHECKS_SURVIVAL_H
#define GRADER_CHECKS_SURVIVAL_H

#include "grader/checks/finding.h"

/* A batch is one or more calls between one reading of now() and the next. */
struct survival {
    uint64_t calls;
    uint64_t batches;
    /* The last batch, which is the timed one because a warm-up comes first. In true time. */
    uint64_t timed_calls, timed_from_ns, timed_until_ns;
    uint64_t calls_after_readings; /* after the last reading */
};

/* Reads one round from the log, and judges the check called timing. The output has a time for each
 * round, which must be that of count calls, made together between two readings of now(). The mean
 * of several such loops will do. */
struct survival survival_judge_timing(struct judge *judge, const struct run *run, unsigned round,
                                      uint64_t count, uint64_t cost_ns);

#endif
