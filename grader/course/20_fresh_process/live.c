#include "grader/live/live.h"

#include "ex20.h"

enum {
    NODES = 400000,
    WALKS = 10,
};

static void *blocks[NODES];

/* What the cases have done, in whichever processes they ran. */
static struct {
    size_t walks, fresh_cases;
    double node_ns[2];
} * seen;

static pid_t caller;

static void note_case(void)
{
    static bool used; /* a child inherits this, as it does the heap */
    seen->fresh_cases += !used && getpid() != caller;
    used = true;
}

static void walk_a_list(void)
{
    note_case();
    for (size_t i = 0; i < NODES; i++) {
        void **node = blocks[i] = malloc(2 * sizeof *node);
        if (!node)
            abort();
        *node = i > 0 ? blocks[i - 1] : NULL;
    }
    uint64_t start_ns = live_now();
    for (int walk = 0; walk < WALKS; walk++)
        for (void *const volatile *node = blocks[NODES - 1]; node; node = *node)
            continue;
    double node_ns = live_since_ns(start_ns) / (WALKS * NODES);
    seen->node_ns[seen->walks++ % 2] = node_ns;
    live_row("walk a new list", "%s a node", units_time(node_ns).text);
}

static void churn_the_heap(void)
{
    note_case();
    for (size_t i = 0; i < NODES; i++)
        blocks[i] = malloc(2 * sizeof(void *));
    bl_random_shuffle(&(struct bl_random){1}, blocks, NODES, sizeof *blocks);
    for (size_t i = 0; i < NODES; i++)
        free(blocks[i]);
    live_row("churn the heap", "done");
}

int main(void)
{
    seen = live_shared(sizeof *seen);
    caller = getpid();
    int returned = run_cases((case_fn[]){walk_a_list, churn_the_heap, walk_a_list}, 3);
    live_stop_escapee();
    live_expect(seen->fresh_cases == 3 && seen->walks == 2,
                "Each case runs once, in a process that no other case has touched.");
    live_expect_timed(live_near(seen->node_ns[1], seen->node_ns[0], 2),
                      "The two walks take about the same time.");
    return returned != 0;
}
