/* The machines of lab 64. */
#include "grader/checks/review.h"
#include "protocol.h"

/* The slowest twentieth of all requests lies within the slowest quarter of each shard's, and is a
 * fifth of those. */
static double p95_ns(const struct queue *queue)
{
    double waits_ns[SHARDS * 200];
    const unsigned count = COUNT_OF(waits_ns);
    for (unsigned i = 0; i < count; i++)
        waits_ns[i] = queue_wait_ns(queue, i % SHARDS, 0.75 + 0.25 * (i + 0.5) / count);
    return bl_percentile(waits_ns, count, 80);
}

static void spread_slow_requests(struct queue *queue, double share, bool uneven,
                                 struct bl_random *random)
{
    uint64_t worst = bl_random_below(random, SHARDS);
    for (size_t shard = 0; shard < SHARDS; shard++)
        queue->slow_shares[uneven ? worst : shard] += share;
}

static void set_p95(struct queue *queue, double wanted_ns)
{
    queue->usual_ns = 1;
    queue->usual_ns = wanted_ns / p95_ns(queue);
}

/* Each p95 is at least 1.5% of the requests away from a step in the waits. */
static void draw(struct lab_machine *machine, unsigned traits, bool claim_holds,
                 struct bl_random *random)
{
    struct queue *old = &machine->queues[0], *new = &machine->queues[1];
    spread_slow_requests(old, 0.025, traits & OVERSEAS, random);
    spread_slow_requests(new, traits & MOBILE ? 0.035 : 0.08, traits & OVERSEAS, random);
    new->stuck_share = (traits & MOBILE) ? 0.035 : 0;
    double old_ms = traits & OFFICE ? bl_random_between(random, 2.25, 2.5)
                                    : bl_random_between(random, 150, 300);
    double share =
        claim_holds ? bl_random_between(random, 0.5, 0.65) : bl_random_between(random, 0.95, 1.4);
    set_p95(old, old_ms * MILLISECOND);
    set_p95(new, old_ms * MILLISECOND * share);
    machine->luck = bl_random_next(random);
}

static struct review_truth truth(const struct lab_machine *machine)
{
    double old_ns = p95_ns(&machine->queues[0]), new_ns = p95_ns(&machine->queues[1]);
    return (struct review_truth){{old_ns, new_ns}, new_ns <= 0.8 * old_ns};
}

static void wait_for_ever(struct lab_machine *machine)
{
    machine->patient = machine->queues[1].stuck_share > 0;
}

static void even_out_shards(struct lab_machine *machine)
{
    for (size_t side = 0; side < QUEUES; side++) {
        double *shares = machine->queues[side].slow_shares, mean = bl_mean(shares, SHARDS);
        double before_ns = p95_ns(&machine->queues[side]);
        for (size_t shard = 0; shard < SHARDS; shard++)
            shares[shard] = mean;
        set_p95(&machine->queues[side], before_ns);
    }
}

static void slow_down(struct lab_machine *machine)
{
    double factor = fmax(1, 2.85 * MILLISECOND / p95_ns(&machine->queues[0]));
    for (size_t side = 0; side < QUEUES; side++)
        machine->queues[side].usual_ns *= factor;
}

static void run_later(struct lab_machine *machine)
{
    machine->luck = ~machine->luck;
}

static const struct review review = {
    .figures = {"old_p95_ms", "new_p95_ms"},
    .show = units_time,
    .tolerance = 0.05,
    .call_budget = 100000,
    .kinds = {{.check = "mobile", .name = "mobile network", .traits = MOBILE},
              {.check = "overseas", .name = "overseas link", .traits = OVERSEAS},
              {.check = "office", .name = "office network", .traits = OFFICE}},
    .evidence = {.name = "timed requests through one queue to one shard",
                 .kind = EVENT_MARK,
                 .subjects = QUEUES * SHARDS,
                 .least = 175},
    .probes = {{.mistake = "depends_on_patience",
                .change = "with a more patient client",
                .vary = wait_for_ever},
               {.mistake = "depends_on_shards",
                .change = "with the slow requests shared evenly among the shards",
                .vary = even_out_shards},
               {.mistake = "ignores_small_change",
                .change = "with every request a little slower",
                .vary = slow_down},
               {.mistake = "depends_on_luck", .change = "a minute later", .vary = run_later}},
};

REVIEW_GRADING(review, "compare_queues", "mobile", "overseas", "office");
