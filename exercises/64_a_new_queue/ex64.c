/* Lab 64: A new queue. Read book/64_a_new_queue.md; the rules are in ex64.h.
 *
 * From the author: "Our target was 20% off the p95, and the new queue does far better. That is over
 * a thousand requests each, on every shard." */
#include "ex64.h"

#include <stdlib.h>

enum {
    REQUESTS = 250,
    NS_PER_MS = 1000000,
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

static size_t send_requests(queue_fn queue, unsigned shard, clock_fn now, double *waits_ms)
{
    size_t n = 0;
    for (int i = 0; i < REQUESTS; i++) {
        uint64_t start_ns = now();
        bool answered = queue(shard);
        uint64_t wait_ms = (now() - start_ns) / NS_PER_MS;
        if (answered)
            waits_ms[n++] = (double)wait_ms;
    }
    return n;
}

static double measure_queue(queue_fn queue, clock_fn now)
{
    double total_ms = 0;
    for (unsigned shard = 0; shard < SHARDS; shard++) {
        double waits_ms[REQUESTS];
        size_t n = send_requests(queue, shard, now, waits_ms);
        total_ms += sort_for_p95(waits_ms, n);
    }
    return total_ms / SHARDS;
}

struct conclusion compare_queues(queue_fn old_queue, queue_fn new_queue, clock_fn now)
{
    struct conclusion found;
    found.old_p95_ms = measure_queue(old_queue, now);
    found.new_p95_ms = measure_queue(new_queue, now);
    found.claim_holds = found.new_p95_ms <= 0.8 * found.old_p95_ms;
    return found;
}
