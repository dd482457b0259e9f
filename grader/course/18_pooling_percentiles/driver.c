#include "grader/checks/input_copy.h"
#include "grader/runtime/runtime.h"
#include "protocol.h"

static struct answer ask_pooled(const struct fleet *fleet, const double *limits_ms)
{
    static double latencies_ms[MAX_REQUESTS];
    struct node nodes[MAX_NODES];
    size_t firsts[MAX_NODES + 1] = {0};
    size_t used = 0;
    for (size_t i = 0; i < fleet->node_count; i++) {
        for (size_t step = 0; step < BUCKETS; step++) {
            size_t bucket = (step * 7 + 5) % BUCKETS; /* every bucket, in no order */
            for (uint64_t k = 0; k < fleet->nodes[i].requests[bucket]; k++)
                latencies_ms[used++] = limits_ms[bucket];
        }
        firsts[i + 1] = used;
    }
    struct input_copy copy = input_copy_of(latencies_ms, used * sizeof *latencies_ms);
    for (size_t i = 0; i < fleet->node_count; i++)
        nodes[i] = (struct node){(double *)copy.data + firsts[i], firsts[i + 1] - firsts[i]};
    double p95_ms = pooled_p95(nodes, fleet->node_count);
    return (struct answer){p95_ms, input_copy_changed(copy)};
}

static struct answer ask_histogram(const struct fleet *fleet, const double *limits_ms)
{
    struct input_copy copy = input_copy_of(fleet->nodes, sizeof fleet->nodes);
    double p95_ms = histogram_p95(copy.data, fleet->node_count, limits_ms);
    return (struct answer){p95_ms, input_copy_changed(copy)};
}

void driver_run(unsigned entry, const void *input, void *output)
{
    const struct question *question = input;
    for (unsigned i = 0; i < FLEET_COUNT; i++)
        ((struct answer *)output)[i] = (entry == ENTRY_POOLED ? ask_pooled : ask_histogram)(
            &question->fleets[i], question->limits_ms);
}
