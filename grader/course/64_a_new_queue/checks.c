/* Lab 64. The starter drops time-outs, averages the shards' p95s, and keeps whole milliseconds. */
#include "grader/checks/exercise.h"
#include "grader/checks/review.h"
#include "protocol.h"

enum trait {
    TIME_OUTS = 1,
    UNEVEN_SHARDS = 2,
    SHORT_WAITS = 4,
};

enum {
    RANKS = 200,
};

static double p95_ns(const struct queue *queue)
{
    double waits_ns[SHARDS * RANKS];
    for (unsigned i = 0; i < SHARDS * RANKS; i++)
        waits_ns[i] = queue_wait_ns(queue, i % SHARDS, (i + 0.5) / (SHARDS * RANKS));
    return bl_percentile(waits_ns, COUNT_OF(waits_ns), 95);
}

static void spread_slow_requests(struct queue *queue, double share, bool uneven,
                                 struct bl_random *random)
{
    uint64_t worst = bl_random_below(random, SHARDS);
    for (size_t shard = 0; shard < SHARDS; shard++)
        queue->slow_shares[shard] = !uneven ? share : shard == worst ? share * SHARDS : 0;
}

static void set_p95(struct queue *queue, double wanted_ns)
{
    queue->usual_ns = 1;
    queue->usual_ns = wanted_ns / p95_ns(queue);
}

/* The old queue's p95 lies among its usual requests, and the new queue's among its slow ones. Each
 * is at least 1.5% of the requests away from the next step. Without its time-outs, the new queue's
 * p95 falls among the usual requests. */
static void draw(struct lab_machine *machine, unsigned traits, bool claim_holds,
                 struct bl_random *random)
{
    struct queue *old = &machine->queues[0], *new = &machine->queues[1];
    spread_slow_requests(old, 0.025, traits & UNEVEN_SHARDS, random);
    spread_slow_requests(new, traits & TIME_OUTS ? 0.035 : 0.08, traits & UNEVEN_SHARDS, random);
    new->stuck_share = traits &TIME_OUTS ? 0.035 : 0;
    double old_ms = traits & SHORT_WAITS ? bl_random_between(random, 2.2, 2.6)
                                         : bl_random_between(random, 150, 300);
    double share =
        claim_holds ? bl_random_between(random, 0.5, 0.65) : bl_random_between(random, 0.95, 1.4);
    set_p95(old, old_ms * MILLISECOND);
    set_p95(new, old_ms * MILLISECOND * share);
    for (size_t i = 0; i < (size_t)QUEUES * SHARDS; i++)
        machine->first_ranks[i / SHARDS][i % SHARDS] = bl_random_between(random, 0, 1);
}

static struct review_truth truth(const struct lab_machine *machine)
{
    double old_ns = p95_ns(&machine->queues[0]), new_ns = p95_ns(&machine->queues[1]);
    return (struct review_truth){{old_ns, new_ns}, new_ns <= 0.8 * old_ns};
}

static bool wait_for_ever(struct lab_machine *machine)
{
    machine->patient = true;
    return machine->queues[1].stuck_share > 0;
}

static bool even_out_shards(struct lab_machine *machine)
{
    bool changed = false;
    for (size_t side = 0; side < QUEUES; side++) {
        double *shares = machine->queues[side].slow_shares, mean = bl_mean(shares, SHARDS);
        changed |= !numbers_agree(shares[0], mean);
        for (size_t shard = 0; shard < SHARDS; shard++)
            shares[shard] = mean;
    }
    return changed;
}

/* As far as the old queue's p95 can go without passing a whole millisecond. */
static bool slow_down(struct lab_machine *machine)
{
    double factor = 2.97 * MILLISECOND / p95_ns(&machine->queues[0]);
    for (size_t side = 0; side < QUEUES; side++)
        machine->queues[side].usual_ns *= factor;
    return factor > 1;
}

static bool run_later(struct lab_machine *machine)
{
    for (size_t side = 0; side < QUEUES; side++)
        for (size_t shard = 0; shard < SHARDS; shard++)
            machine->first_ranks[side][shard] = fmod(machine->first_ranks[side][shard] + 0.3, 1);
    return true;
}

static const struct review review = {
    .function = "compare_queues()",
    .figures = {"old_p95_ms", "new_p95_ms"},
    .show = units_time,
    .tolerance = 0.05,
    .call_budget = 100000,
    .machine_size = sizeof(struct lab_machine),
    .draw = draw,
    .truth = truth,
    .kinds = {{.check = "mobile", .name = "mobile network", .traits = TIME_OUTS},
              {.check = "overseas", .name = "overseas link", .traits = UNEVEN_SHARDS},
              {.check = "office", .name = "office network", .traits = SHORT_WAITS}},
    .probes = {{.mistake = "depends_on_patience",
                .change = "with a more patient client",
                .vary = wait_for_ever},
               {.mistake = "depends_on_shards",
                .change = "with the same slow requests shared evenly among the shards",
                .vary = even_out_shards},
               {.mistake = "ignores_small_change",
                .change = "with every request a little slower",
                .vary = slow_down},
               {.mistake = "depends_on_luck", .change = "a minute later", .vary = run_later}},
};

static void judge_queues(struct judge *judge)
{
    review_judge(judge, &review);
}

const struct grading grading = {
    .functions = {"compare_queues"},
    .checks = {{"mobile", .points = 25},
               {"overseas", .points = 25},
               {"office", .points = 25},
               {REVIEW_OTHERS, .points = 25}},
    .judge = judge_queues,
};
