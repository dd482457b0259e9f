/* Exercise 18. Both functions get the same fleets, so one set of formulas explains both. */
#include "checks.h"

#include "grader/checks/comparator.h"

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
    for (size_t b = 0; b < BUCKETS && total > 0; b++)
        if ((seen += weights[b]) * 20 >= total * 19)
            return limits_ms[b];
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
    double *all_ms = memory_new(MAX_REQUESTS, sizeof *all_ms);
    size_t count = 0;
    for (size_t i = 0; i < fleet->node_count; i++) {
        count += list_latencies(fleet, i, all_ms + count);
        list_latencies(fleet, i, pool_ms);
    }
    comparator_sort_by_difference(all_ms, count);
    struct joined joined = {.by_difference_ms = count ? all_ms[(count * 95 + 99) / 100 - 1] : NAN,
                            .overwritten_ms = bl_percentile(pool_ms, count, 95)};
    free(all_ms);
    return joined;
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
        {.mistake = "mean_of_p95s",
         .fits = numbers_agree(given_ms, sum_ms / (double)fleet->node_count),
         .explanation = "That is the mean of the nodes' p95s, which is not a percentile of "
                        "anything. Pool first, then rank."},
        {.mistake = "weighted_mean",
         .fits = numbers_agree(given_ms, weighted_ms),
         .explanation = "That is a weighted mean of the nodes' p95s. No weights can bring back "
                        "what a summary has dropped."},
        {.mistake = "worst_node",
         .fits = given_ms == worst_ms,
         .explanation = "That is the worst node's p95, however little it served."},
        {"sizes_ignored",
         .fits = given_ms == p95_of(fleet->nodes, fleet->node_count, fleet->limits_ms, true),
         .explanation = "That gives every node the same weight. Every request counts once, so a "
                        "busy node counts for more."},
        {.mistake = "pool_overwritten",
         .fits = given_ms == joined.overwritten_ms,
         .explanation = "That is what comes of copying every node's latencies to the start of the "
                        "pool, over those of the node before."},
        {.mistake = "comparator",
         .fits = given_ms == joined.by_difference_ms,
         .explanation = COMPARATOR_EXPLANATION});
}

static struct long_phrase describe(const struct fleet *fleet)
{
    if (requests_of(fleet) == 0)
        return finding_phrase("%s and no requests", units_of(fleet->node_count, "node").text);
    struct text nodes = {0};
    for (size_t i = 0; i < fleet->node_count && i < 3; i++) {
        uint64_t requests = total_of(&fleet->nodes[i]);
        text_add(&nodes, "%s%s", i ? "; " : "", units_of(requests, "request").text);
        if (requests > 0)
            text_add(&nodes, " with a p95 of %s ms",
                     numbers_show(p95_of(&fleet->nodes[i], 1, fleet->limits_ms, false)).text);
    }
    struct long_phrase phrase =
        finding_phrase("%s (%s%s)", units_of(fleet->node_count, "node").text, nodes.data,
                       fleet->node_count > 3 ? "; ..." : "");
    text_free(&nodes);
    return phrase;
}

static struct finding wrong_answer(const struct fleet *fleet, double given_ms)
{
    double right_ms = p95_of(fleet->nodes, fleet->node_count, fleet->limits_ms, false);
    if (numbers_agree(given_ms, right_ms))
        return NO_FINDING;
    if (isnan(right_ms))
        return finding_of("empty_not_nan", "For %s you gave %s, not NAN.", describe(fleet).text,
                          numbers_show(given_ms).text);
    uint64_t requests = requests_of(fleet);
    return finding_of(
        "wrong_value",
        "For %s, the pool has %s. The p95 is at rank %s, which is %s ms, but you gave %s.",
        describe(fleet).text, units_of(requests, "request").text,
        units_count((requests * 95 + 99) / 100).text, numbers_show(right_ms).text,
        numbers_show(given_ms).text);
}

static struct long_phrase name_fleet(const struct trial *trial, uint32_t step)
{
    const struct question *question = trial->input;
    return finding_phrase("for %s", describe(&question->fleets[step % FLEET_COUNT]).text);
}

static void judge_function(struct judge *judge, enum entry entry, const char *id,
                           const char *function)
{
    struct question question;
    draw_fleets(judge, entry, &question);
    const struct run *run = judge_run(judge, &(struct trial){.function = function,
                                                             .checks = id,
                                                             .entry = entry,
                                                             TRIAL_INPUT(question),
                                                             .name_step = name_fleet});
    struct diagnosis diagnosis = {0};
    double *pool_ms = memory_new(MAX_REQUESTS, sizeof *pool_ms);
    for (size_t i = 0; run && i < FLEET_COUNT && !judge_has_failed(judge, id); i++) {
        const struct fleet *fleet = &question.fleets[i];
        struct answer answer = RUN_OUTPUTS(run, struct answer, FLEET_COUNT)[i];
        if (i == FIRST_EDGE)
            judge_award(judge, id, 30);
        struct joined joined =
            entry == ENTRY_POOLED ? join_wrongly(fleet, pool_ms) : (struct joined){NAN, NAN};
        weigh(&diagnosis, fleet, answer.p95_ms, joined);
        diagnosis_note(&diagnosis, wrong_answer(fleet, answer.p95_ms));
        if (i + 1 >= FIRST_DRAWN_ORDINARY)
            finding_judge(judge, id, diagnosis_finding(&diagnosis));
        finding_judge(judge, id,
                      finding_input_changed(answer.changed_input, function, "the nodes' own data"));
    }
    free(pool_ms);
}

static void judge_pooling(struct judge *judge)
{
    judge_function(judge, ENTRY_POOLED, "pooled", "pooled_p95()");
    judge_function(judge, ENTRY_HISTOGRAM, "histogram", "histogram_p95()");
    judge_pass(judge, "pooled", "every request counted once, whichever node served it");
    judge_pass(judge, "histogram", "the counts were added before the rank was taken");
}

const struct grading grading = {
    .functions = {"pooled_p95", "histogram_p95"},
    .checks = {{"pooled", .points = 50}, {"histogram", .points = 50}},
    .judge = judge_pooling,
};
