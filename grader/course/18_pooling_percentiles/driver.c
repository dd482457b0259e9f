#include "grader/checks/driver.h"
#include "protocol.h"

DRIVE_CASES(FLEET_COUNT, struct fleet, struct answer)

static void ask_pooled(void)
{
    static double latencies_ms[MAX_NODES][MAX_REQUESTS];
    struct loan lists[MAX_NODES];
    struct node nodes[MAX_NODES];
    for (size_t i = 0; i < asked->node_count; i++) {
        size_t count = list_latencies(asked, i, latencies_ms[i]);
        lists[i] = LOAN(latencies_ms[i], count);
        nodes[i] = (struct node){.latencies_ms = lists[i].data, .requests = count};
    }
    struct loan loan = LOAN(nodes, asked->node_count);
    answer->p95_ms = pooled_p95(loan.data, asked->node_count);
    answer->changed_input = loan_was_changed(loan);
    for (size_t i = 0; i < asked->node_count; i++)
        answer->changed_input |= loan_was_changed(lists[i]);
}

static void ask(void)
{
    runtime_expect_quick(false);
    if (asked_entry == ENTRY_POOLED) {
        ask_pooled();
        return;
    }
    struct loan nodes = LOAN(asked->nodes, asked->node_count),
                limits = LOAN(asked->limits_ms, BUCKETS);
    answer->p95_ms = histogram_p95(nodes.data, asked->node_count, limits.data);
    answer->changed_input = loan_was_changed(nodes);
    answer->changed_input |= loan_was_changed(limits);
}
