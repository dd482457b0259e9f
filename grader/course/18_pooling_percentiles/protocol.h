/* What the checks and the driver of exercise 18 say to each other. */

#include "ex18.h"

enum entry {
    ENTRY_POOLED,
    ENTRY_HISTOGRAM,
};

enum {
    FLEET_COUNT = 19,
};

/* The input is FLEET_COUNT of these. For ENTRY_POOLED the driver makes each count that many
 * latencies at the bucket's limit. */
struct fleet {
    double limits_ms[BUCKETS];
    size_t node_count;
    struct histogram nodes[MAX_NODES];
};

/* The output has one for each fleet. */
struct answer {
    double p95_ms;
    uint64_t changed_input;
};

/* Stores a node's latencies, in no order, and returns how many there are. */
static inline size_t list_latencies(const struct fleet *fleet, size_t node, double *latencies_ms)
{
    size_t count = 0;
    for (size_t step = 0; step < BUCKETS; step++) {
        size_t bucket = (step * 7 + 5) % BUCKETS;
        for (uint64_t k = 0; k < fleet->nodes[node].requests[bucket]; k++)
            latencies_ms[count++] = fleet->limits_ms[bucket];
    }
    return count;
}

static_assert(BUCKETS == 24 && MAX_NODES >= 3 && MAX_NODES <= 16 && MAX_REQUESTS >= 10000,
              "the fleets are written for these sizes");
