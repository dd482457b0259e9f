#include "grader/checks/driver.h"
#include "protocol.h"

DRIVE_CASES(FLEET_COUNT, struct fleet, struct answer)

static struct answer ask_pooled(const struct fleet *fleet)
{
    static double latencies_ms[MAX_REQUESTS + MAX_NODES];
    /* A zero lies between two nodes' lists, so that they cannot be read as one. */
    size_t firsts[MAX_NODES + 1] = {0};
    for (size_t i = 0; i < fleet->node_count; i++) {
        firsts[i + 1] = firsts[i] + list_latencies(fleet, i, latencies_ms + firsts[i]);
        latencies_ms[firsts[i + 1]++] = 0;
    }
    struct input_copy copy =
        input_copy_of(latencies_ms, firsts[fleet->node_count] * sizeof *latencies_ms);
    struct node nodes[MAX_NODES];
    for (size_t i = 0; i < fleet->node_count; i++)
        nodes[i] = (struct node){.latencies_ms = (double *)copy.data + firsts[i],
                                 .requests = firsts[i + 1] - firsts[i] - 1};
    double p95_ms = pooled_p95(nodes, fleet->node_count);
    return (struct answer){.p95_ms = p95_ms, .changed_input = input_copy_changed(copy)};
}

static struct answer ask_histogram(const struct fleet *original)
{
    struct input_copy copy = input_copy_of(original, sizeof *original);
    const struct fleet *fleet = copy.data;
    double p95_ms = histogram_p95(fleet->nodes, fleet->node_count, fleet->limits_ms);
    return (struct answer){.p95_ms = p95_ms, .changed_input = input_copy_changed(copy)};
}

static void ask(void)
{
    *answer = asked_entry == ENTRY_POOLED ? ask_pooled(asked) : ask_histogram(asked);
}
