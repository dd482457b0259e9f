/* What passes between the contest's driver and its checks. The machines are simulated in the
 * grader's process, so the student's program learns nothing of them but the times it asked for. */
#ifndef GRADER_COURSE_68_CONTEST_PROTOCOL_H
#define GRADER_COURSE_68_CONTEST_PROTOCOL_H

#include "ex68.h"

#include <stdbool.h>

#define BUDGET_NS UINT64_C(10000000000)

enum {
    MACHINE_COUNT = 600,
    BATCH_LIMIT = BUDGET_NS / BATCH_COST_NS, /* no more than this can finish within the budget */
};

/* The run's output. Its input is the number of machines, as a uint32_t. */
struct mailbox {
    uint32_t machine;      /* asked: it may only go up */
    uint32_t count;        /* asked */
    uint32_t finished;     /* answered */
    uint64_t remaining_ns; /* answered */
    struct estimate estimates[MACHINE_COUNT];
    struct batch batches[BATCH_LIMIT];
};

static inline bool batch_is_allowed(const struct batch *batch)
{
    return (batch->version == OLD || batch->version == NEW) && batch->process < MAX_PROCESSES &&
           batch->calls > 0;
}

#endif
