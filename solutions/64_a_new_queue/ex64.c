/* Lab 64: A new queue. The author left out the requests that timed out, averaged the shards'
 * percentiles, and rounded every wait down to a whole millisecond. */
#include "ex64.h"

#include <stdlib.h>

enum {
    REQUESTS = 500 * SHARDS, /* so that 100 of them lie beyond the p95 */
};

static int ascending(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static double sort_for_p95(double *values, size_t n)
{
    qsort(values, n, sizeof *values, ascending);
    return values[(n * 95 + 99) / 100 - 1];
}

/* A user whose request timed out waited longest of all, so the wait counts however it ended. */
static double time_request_ms(queue_fn queue, unsigned shard, clock_fn now)
{
    uint64_t start_ns = now();
    queue(shard);
    return (double)(now() - start_ns) / 1e6;
}

/* The requests go round the shards as the users' do, into one pool. The percentile comes last. */
static double measure_queue(queue_fn queue, clock_fn now)
{
    double waits_ms[REQUESTS];
    for (unsigned i = 0; i < REQUESTS; i++)
        waits_ms[i] = time_request_ms(queue, i % SHARDS, now);
    return sort_for_p95(waits_ms, REQUESTS);
}

struct conclusion compare_queues(queue_fn old_queue, queue_fn new_queue, clock_fn now)
{
    struct conclusion found = {0};
    found.old_p95_ms = measure_queue(old_queue, now);
    found.new_p95_ms = measure_queue(new_queue, now);
    found.claim_holds = found.new_p95_ms <= 0.8 * found.old_p95_ms;
    return found;
}
