/* Exercise 18. Both functions get the same fleets, so one set of formulas explains both. */
#include "grader/checks/exercise.h"
#include "protocol.h"

/* The fleets come in this order: ordinary ones, fixed and then drawn, and edge cases likewise. */
enum {
    FIRST_DRAWN_ORDINARY = 4,
    FIRST_EDGE = 8,
    FIRST_DRAWN_EDGE = 15,
};

/* The fleets. */

static void write_fixed(struct bl_random *random, uint64_t scale, struct fleet *fleets)
{
    const struct fleet fixed[FLEET_COUNT] = {
        {.node_count = 2, .nodes = {{{[2] = 960, [5] = 20}}, {{[14] = 17, [17] = 1, [19] = 2}}}},
        {.node_count = 2, .nodes = {{{[1] = 90}}, {{[9] = 6, [20] = 4}}}},
        {.node_count = 1},
        {.node_count = 3},
        [FIRST_EDGE] = {.node_count = 3, .nodes = {[1] = {{[3] = 1}}}},
        {.node_count = MAX_NODES},
        {.node_count = 2, .nodes = {{{[0] = 19 * scale}}, {{[23] = scale}}}},
        {.node_count = 2, .nodes = {{{[0] = 19 * scale - 1}}, {{[23] = scale + 1}}}},
        {.node_count = 2, .nodes = {{{[1] = 1}}, {{[0] = 1}}}},
        {.node_count = 2},
        {.node_count = 0}};
    memcpy(fleets, fixed, sizeof fixed);
    for (size_t b = 0; b < BUCKETS; b++) {
        for (size_t f = 0; f < FLEET_COUNT; f++)
            fleets[f].limits_ms[b] = (double)(b * b + b + 1) / 4;
        fleets[2].nodes[0].requests[b] = b < 20;
        fleets[3].nodes[b % 3].requests[b] = b < 21;
        for (size_t i = 0; i < MAX_NODES; i++)
            fleets[FIRST_EDGE + 1].nodes[i].requests[b] = bl_random_below(random, 26 - b);
        /* A minute, and then nanoseconds, which a float cannot tell apart. */
        fleets[FIRST_EDGE + 1].limits_ms[b] = 60000 + (double)b * 1e-6;
        fleets[FIRST_EDGE + 4].limits_ms[b] = 60000 + (double)b * 1e-6;
    }
}

/* Each node has its own size and its own slowest bucket. */
static void write_drawn(struct bl_random *random, uint64_t bucket_limit, double unit_ms,
                        struct fleet *fleet)
{
    fleet->node_count = drawing_whole(random, 2, MAX_NODES);
    double limit_ms = 0;
    for (size_t b = 0; b < BUCKETS; b++)
        fleet->limits_ms[b] = limit_ms += unit_ms * bl_random_between(random, 1, 50);
    for (size_t i = 0; i < fleet->node_count; i++) {
        uint64_t most = drawing_size(random, 1, bucket_limit);
        for (size_t b = drawing_whole(random, 1, BUCKETS); b-- > 0;)
            fleet->nodes[i].requests[b] = drawing_whole(random, 1, most);
    }
}

static void draw_fleets(struct judge *judge, enum entry entry, struct fleet *fleets)
{
    const uint64_t few = MAX_REQUESTS / MAX_NODES / BUCKETS;
    const uint64_t many = entry == ENTRY_POOLED ? few : 1000000000000;
    write_fixed(judge_random(judge), entry == ENTRY_POOLED ? MAX_REQUESTS / 20 : many / 20, fleets);
    struct bl_random *random = judge_source_random(judge);
    for (size_t f = FIRST_DRAWN_ORDINARY; f < FIRST_EDGE; f++)
        write_drawn(random, few, 1, &fleets[f]);
    for (size_t f = FIRST_DRAWN_EDGE; f < FLEET_COUNT; f++)
        write_drawn(random, many, drawing_unit(random), &fleets[f]);
}

static uint64_t total_of(const struct histogram *node)
{
    uint64_t total = 0;
    for (size_t b = 0; b < BUCKETS; b++)
        total += node->requests[b];
    return total;
}

/* With evenly set, every node weighs the same however little it served. */
static double p95_of(const struct histogram *nodes, size_t count, const double *limits_ms,
                     bool evenly)
{
    double weights[BUCKETS] = {0}, total = 0, seen = 0;
    for (size_t i = 0; i < count; i++) {
        double requests = (double)total_of(&nodes[i]);
        for (size_t b = 0; b < BUCKETS && requests > 0; b++)
            weights[b] += (double)nodes[i].requests[b] / (evenly ? requests : 1);
    }
    for (size_t b = 0; b < BUCKETS; b++)
        total += weights[b];
    for (size_t b = 0; b < BUCKETS && total > 0; b++) {
        seen += weights[b];
        if (seen * 20 >= total * 19)
            return limits_ms[b];
    }
    return NAN;
}

static uint64_t requests_of(const struct fleet *fleet)
{
    uint64_t requests = 0;
    for (size_t i = 0; i < fleet->node_count; i++)
        requests += total_of(&fleet->nodes[i]);
    return requests;
}

/* What two slips in joining the lists would give. */
struct joined {
    double by_difference_ms;
    double overwritten_ms; /* every list is copied to the start of the pool */
};

/* pool_ms keeps what the fleets before left in it, as the student's array does. */
static struct joined join_wrongly(const struct fleet *fleet, double *pool_ms)
{
    SCOPED double *all_ms = memory_new(MAX_REQUESTS, sizeof *all_ms);
    size_t count = 0;
    for (size_t i = 0; i < fleet->node_count; i++) {
        count += list_latencies(fleet, i, all_ms + count);
        list_latencies(fleet, i, pool_ms);
    }
    numbers_sort_by_difference(all_ms, count);
    return (struct joined){.by_difference_ms = count ? all_ms[numbers_rank(count, 95) - 1] : NAN,
                           .overwritten_ms = bl_percentile(pool_ms, count, 95)};
}

static void weigh(struct diagnosis *diagnosis, const struct fleet *fleet, double given_ms,
                  struct joined joined)
{
    double sum_ms = 0, weighted_ms = 0, worst_ms = 0;
    for (size_t i = 0; i < fleet->node_count; i++) {
        double own_ms = p95_of(&fleet->nodes[i], 1, fleet->limits_ms, false);
        sum_ms += own_ms;
        weighted_ms += own_ms * (double)total_of(&fleet->nodes[i]) / (double)requests_of(fleet);
        worst_ms = fmax(worst_ms, own_ms);
    }
    DIAGNOSIS_WEIGH(
        diagnosis,
        CAUSE("mean_of_p95s",
              "That is the mean of the nodes' p95s, which is not a percentile of anything. Pool "
              "first, then rank.",
              numbers_agree(given_ms, sum_ms / (double)fleet->node_count)),
        CAUSE("weighted_mean",
              "That is a weighted mean of the nodes' p95s. No weights can bring back what a "
              "summary has dropped.",
              numbers_agree(given_ms, weighted_ms)),
        CAUSE("worst_node", "That is the worst node's p95, however little it served.",
              given_ms == worst_ms),
        CAUSE("sizes_ignored",
              "That gives every node the same weight. Every request counts once, so a busy node "
              "counts for more.",
              given_ms == p95_of(fleet->nodes, fleet->node_count, fleet->limits_ms, true)),
        CAUSE("pool_overwritten",
              "That is what comes of copying every node's latencies to the start of the pool, over "
              "those of the node before.",
              given_ms == joined.overwritten_ms),
        CAUSE("comparator", COMPARATOR_EXPLANATION, given_ms == joined.by_difference_ms));
}

static struct long_phrase describe(const struct fleet *fleet)
{
    if (requests_of(fleet) == 0)
        return finding_phrase("%s and no requests", AS_MANY(fleet->node_count, "node"));
    struct long_phrase nodes = {""};
    for (size_t i = 0; i < fleet->node_count && i < 3; i++) {
        uint64_t requests = total_of(&fleet->nodes[i]);
        double own_ms = p95_of(&fleet->nodes[i], 1, fleet->limits_ms, false);
        nodes = finding_phrase("%s%s%s", nodes.text, i ? "; " : "", AS_MANY(requests, "request"));
        if (requests > 0)
            nodes = finding_phrase("%s with a p95 of %s ms", nodes.text, AS_NUMBER(own_ms));
    }
    return finding_phrase("%s (%s%s)", AS_MANY(fleet->node_count, "node"), nodes.text,
                          fleet->node_count > 3 ? "; ..." : "");
}

static struct finding wrong_answer(const struct fleet *fleet, double given_ms)
{
    double right_ms = p95_of(fleet->nodes, fleet->node_count, fleet->limits_ms, false);
    if (numbers_agree(given_ms, right_ms))
        return NO_FINDING;
    if (isnan(right_ms))
        return finding_of("empty_not_nan", "For %s you gave %s, not NAN.", describe(fleet).text,
                          AS_NUMBER(given_ms));
    uint64_t requests = requests_of(fleet);
    return finding_of(
        "wrong_value",
        "For %s, the pool has %s. The p95 is at rank %s, which is %s ms, but you gave %s.",
        describe(fleet).text, AS_MANY(requests, "request"), AS_COUNT(numbers_rank(requests, 95)),
        AS_NUMBER(right_ms), AS_NUMBER(given_ms));
}

static struct long_phrase name_fleet(const struct trial *trial, uint32_t step)
{

    return finding_phrase("for %s", describe(&TRIAL_CASE(trial, struct fleet, step)).text);
}

static void judge_function(struct judge *judge, enum entry entry, const char *id,
                           const char *function)
{
    struct fleet fleets[FLEET_COUNT];
    draw_fleets(judge, entry, fleets);
    const struct run *run = judge_run(judge, &(struct trial){.function = function,
                                                             .checks = id,
                                                             .entry = entry,
                                                             TRIAL_INPUT(fleets),
                                                             .name_step = name_fleet});
    struct diagnosis diagnosis = {0};
    SCOPED double *pool_ms = memory_new(MAX_REQUESTS, sizeof *pool_ms);
    for (size_t i = 0; run && i < FLEET_COUNT && !judge_has_failed(judge, id); i++) {
        const struct fleet *fleet = &fleets[i];
        struct answer answer = RUN_OUTPUTS(run, struct answer, FLEET_COUNT)[i];
        if (i == FIRST_EDGE)
            judge_award(judge, id, 30);
        struct joined joined =
            entry == ENTRY_POOLED ? join_wrongly(fleet, pool_ms) : (struct joined){NAN, NAN};
        weigh(&diagnosis, fleet, answer.p95_ms, joined);
        diagnosis_note(&diagnosis, wrong_answer(fleet, answer.p95_ms));
        if (i + 1 >= FIRST_DRAWN_ORDINARY)
            diagnosis_judge(judge, id, &diagnosis);
        finding_judge_input(judge, id, answer.changed_input, function, "the nodes' own data");
    }
}

static void judge_pooling(struct judge *judge)
{
    judge_function(judge, ENTRY_POOLED, "pooled", "pooled_p95()");
    judge_function(judge, ENTRY_HISTOGRAM, "histogram", "histogram_p95()");
}

const struct grading grading = {
    .functions = {"pooled_p95", "histogram_p95"},
    .checks = {{"pooled", .points = 50,
                .pass = "every request counted once, whichever node served it"},
               {"histogram", .points = 50,
                .pass = "the counts were added before the rank was taken"}},
    .judge = judge_pooling,
};
