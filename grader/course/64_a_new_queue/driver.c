#include "grader/checks/review_driver.h"
#include "protocol.h"

#include <time.h>

static bool request(unsigned side, unsigned shard)
{
    shard = review_index(shard, SHARDS);
    unsigned subject = shard * QUEUES + side;
    double rank = review_next_rank(subject, machine->luck);
    const struct queue *queue = &machine->queues[side];
    uint64_t wait_ns = (uint64_t)queue_wait_ns(queue, shard, rank);
    review_count_call();
    nanosleep(&(struct timespec){(time_t)(wait_ns / SECOND), (long)(wait_ns % SECOND)}, NULL);
    runtime_mark(subject, 0, 0);
    runtime_call(0); /* free, but a long run of nothing but sleeps is slower to simulate */
    return machine->patient || !queue_is_stuck(queue, rank);
}

static bool old_queue(unsigned shard)
{
    return request(0, shard);
}

static bool new_queue(unsigned shard)
{
    return request(1, shard);
}

static void run_lab(void)
{
    struct conclusion found = compare_queues(old_queue, new_queue, runtime_now);
    review_deliver(false, found.old_p95_ms * MILLISECOND, found.new_p95_ms * MILLISECOND,
                   found.claim_holds);
}
