/* What the checks and the driver of lab 64 say to each other. */
#ifndef GRADER_COURSE_64_PROTOCOL_H
#define GRADER_COURSE_64_PROTOCOL_H

#include "ex64.h"
#include "grader/checks/review_protocol.h"

enum {
    QUEUES = 2,
    SLOW_FACTOR = 4,
    STUCK_FACTOR = 12,
};

/* Most requests take up to usual_ns. Some are slow, and some are stuck until the client gives up.
 */
struct queue {
    double usual_ns;
    double slow_shares[SHARDS];
    double stuck_share;
};

struct lab_machine {
    struct queue queues[QUEUES];
    double first_ranks[QUEUES][SHARDS];
    bool patient; /* the client waits for a stuck request, which is answered in the end */
};

/* rank runs from 0, for the quickest of a shard's requests, to 1. */
static inline bool queue_is_stuck(const struct queue *queue, double rank)
{
    return rank >= 1 - queue->stuck_share;
}

static inline double queue_wait_ns(const struct queue *queue, unsigned shard, double rank)
{
    if (queue_is_stuck(queue, rank))
        return queue->usual_ns * STUCK_FACTOR;
    bool slow = rank >= 1 - queue->stuck_share - queue->slow_shares[shard];
    return queue->usual_ns * (slow ? SLOW_FACTOR : 1) * (0.7 + 0.3 * rank);
}

#endif
