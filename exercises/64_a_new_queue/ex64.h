/* Lab 64: A new queue. The comments are the rules you are graded on.
 *
 * Your code may not open files, use the network, run programs or start threads. A memory error,
 * such as an overrun or a read of an uninitialised variable, fails the checks of that run. A run
 * has 6 s of CPU time and 256 MiB of memory. */
#ifndef EX64_H
#define EX64_H

#include <stdbool.h>
#include <stdint.h>

enum {
    SHARDS = 4,
};

/* Sends one request through a queue to a shard, from 0 to SHARDS - 1, and waits. Returns true when
 * the answer comes, or false when the client gives up. */
typedef bool (*queue_fn)(unsigned shard);

typedef uint64_t (*clock_fn)(void); /* monotonic nanoseconds since an arbitrary moment */

struct conclusion {
    double old_p95_ms;
    double new_p95_ms;
    bool claim_holds;
};

/* Goal: for each queue, the p95 of the time for which a user's request keeps them waiting. Users
 * send equally many requests to each shard. The claim holds if the new queue's p95 is at least 20%
 * lower than the old one's.
 *
 * Tolerance: 5% on each figure.
 * Budget: 100,000 requests in all.
 * Evidence: the machines are noisy, so a figure counts only if you measured enough to tell it from
 * luck. Half of the budget is plenty.
 *
 * The method is yours. The grader tries several machines, each in a new run of your program. */
struct conclusion compare_queues(queue_fn old_queue, queue_fn new_queue, clock_fn now);

#endif
