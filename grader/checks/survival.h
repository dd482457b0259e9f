/* What the real optimiser left of a timed loop. The driver defines the work, out of the compiler's
 * sight, and logs each call as runtime_mark(round, argument, cost). A mark with any other tag keeps
 * one round's readings apart from the next round's. */
#ifndef GRADER_CHECKS_SURVIVAL_H
#define GRADER_CHECKS_SURVIVAL_H

#include "grader/checks/finding.h"

/* A batch is one or more calls between one reading of now() and the next. */
struct survival {
    uint64_t calls;
    uint64_t longest_batch, batches;
    /* The last batch, which is the timed one because a warm-up comes first. In true time. */
    uint64_t timed_calls, timed_from_ns, timed_until_ns;
    uint64_t calls_after_readings; /* after the last reading */
};

struct survival survival_count(const struct run *run, unsigned round);

/* measured_ns is the time of count calls, made together between two readings. The mean of several
 * such loops will do. */
struct finding survival_mistimed(struct survival survival, uint64_t count, uint64_t cost_ns,
                                 uint64_t measured_ns);

#endif
