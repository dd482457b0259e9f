/* What the checks and the driver of lab 64 say to each other. */
#ifndef GRADER_COURSE_64_PROTOCOL_H
#define GRADER_COURSE_64_PROTOCOL_H

#include "ex64.h"

#include <math.h>

#define TAIL 0.2

enum trait {
    MOBILE = 1,
    OVERSEAS = 2,
    OFFICE = 4,
};

enum {
    QUEUES = 2,
    SLOW_FACTOR = 4,
    STUCK_FACTOR = 12,
};

/* The quickest request takes usual_ns, and the rest have a long tail. Some are slow besides, and
 * some are stuck until the client gives up. */
struct queue {
    double usual_ns;
    double slow_shares[SHARDS];
    double stuck_share;
};

struct lab_machine {
    struct queue queues[QUEUES];
    uint64_t luck; /* a seed for the order in which quick and slow requests come */
    bool patient;  /* the client waits for a stuck request, which is answered in the end */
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
    return queue->usual_ns * (slow ? SLOW_FACTOR : 1) * pow(1.001 - rank, -TAIL);
}

#endif
