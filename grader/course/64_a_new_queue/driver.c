#include "protocol.h"

#include <string.h>
#include <time.h>

static const struct lab_machine *machine;
static struct review_answer *answer;
static double ranks[QUEUES][SHARDS];

/* Steps of the golden ratio cover the ranks far more evenly than random draws would. So a few
 * hundred requests to a shard are always a fair sample, and no right answer can be unlucky. */
static bool request(unsigned side, unsigned shard)
{
    shard = review_index(answer, shard, SHARDS);
    double *rank = &ranks[side][shard];
    *rank += 0.6180339887498949;
    *rank -= *rank >= 1;
    const struct queue *queue = &machine->queues[side];
    uint64_t wait_ns = (uint64_t)queue_wait_ns(queue, shard, *rank);
    review_count_call(answer);
    nanosleep(&(struct timespec){(time_t)(wait_ns / SECOND), (long)(wait_ns % SECOND)}, NULL);
    runtime_call(0); /* free, but a long run of nothing but sleeps is slower to simulate */
    return machine->patient || !queue_is_stuck(queue, *rank);
}

static bool old_queue(unsigned shard)
{
    return request(0, shard);
}

static bool new_queue(unsigned shard)
{
    return request(1, shard);
}

void driver_run(unsigned entry, const void *input, void *output)
{
    (void)entry;
    machine = input;
    answer = output;
    memcpy(ranks, machine->first_ranks, sizeof ranks);
    struct conclusion found = compare_queues(old_queue, new_queue, runtime_now);
    review_deliver(answer, false, found.old_p95_ms * MILLISECOND, found.new_p95_ms * MILLISECOND,
                   found.claim_holds);
}
