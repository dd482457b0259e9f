/* Exercise 18. Both functions get the same fleets, so one set of formulas explains both. */
#include "grader/checks/exercise.h"
#include "protocol.h"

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

static struct finding diagnose(const struct fleet *fleet, const double *limits_ms, double answer_ms)
{
    double sum = 0, weighted = 0, requests = 0, worst = 0;
    for (size_t i = 0; i < fleet->node_count; i++) {
        double own_ms = p95_of(&fleet->nodes[i], 1, limits_ms, false);
        sum += own_ms;
        weighted += own_ms * (double)total_of(&fleet->nodes[i]);
        requests += (double)total_of(&fleet->nodes[i]);
        worst = fmax(worst, own_ms);
    }
    if (fleet->node_count > 1 && numbers_within(answer_ms, sum / (double)fleet->node_count, 1e-9))
        return finding_of("mean_of_p95s", "That is the mean of the nodes' p95s, which is not a "
                                          "percentile of anything. Pool first, then rank.");
    if (fleet->node_count > 1 && numbers_within(answer_ms, weighted / requests, 1e-9))
        return finding_of("weighted_mean", "That is a weighted mean of the nodes' p95s. No weights "
                                           "can bring back what a summary has dropped.");
    if (fleet->node_count > 1 && answer_ms == worst)
        return finding_of("worst_node", "That is the worst node's p95, however little it served.");
    if (answer_ms == p95_of(fleet->nodes, fleet->node_count, limits_ms, true))
        return finding_of("sizes_ignored", "That gives every node the same weight. Every request "
                                           "counts once, so a busy node counts for more.");
    return finding_of("wrong_rank", "Take 95%% of all the requests, rounded up, in 64 bits. If you "
                                    "sort, use the comparator of exercise 15.");
}

static struct finding wrong_answer(const struct fleet *fleet, const double *limits_ms,
                                   struct answer answer)
{
    double right_ms = p95_of(fleet->nodes, fleet->node_count, limits_ms, false);
    if (answer.changed_input)
        return finding_of("input_changed", "The nodes' own data was changed. Work on a copy.");
    if (numbers_agree(answer.p95_ms, right_ms))
        return NO_FINDING;
    if (isnan(right_ms))
        return finding_of("empty_not_nan", "With no requests at all you gave %s, not NAN.",
                          numbers_show(answer.p95_ms).text);
    struct text nodes = {0};
    for (size_t i = 0; i < fleet->node_count && i < 3; i++)
        text_add(&nodes, "%s%s with a p95 of %s ms", i ? "; " : "",
                 units_of(total_of(&fleet->nodes[i]), "request").text,
                 numbers_show(p95_of(&fleet->nodes[i], 1, limits_ms, false)).text);
    struct finding cause = diagnose(fleet, limits_ms, answer.p95_ms);
    struct finding finding = finding_of(
        cause.mistake, "For %s (%s%s) the p95 is %s ms, but you gave %s. %s",
        units_of(fleet->node_count, "node").text, nodes.data, fleet->node_count > 3 ? "; ..." : "",
        numbers_show(right_ms).text, numbers_show(answer.p95_ms).text, cause.message);
    text_free(&nodes);
    return finding;
}

static void draw_fleets(struct bl_random *random, struct question *question, uint64_t scale)
{
    *question = (struct question){
        .fleets = {{.node_count = 2,
                    .nodes = {{{[2] = 960, [5] = 20}}, {{[14] = 17, [17] = 1, [19] = 2}}}},
                   {.node_count = 2, .nodes = {{{[1] = 90}}, {{[9] = 6, [20] = 4}}}},
                   {.node_count = 1},
                   {.node_count = 3},
                   {.node_count = 3, .nodes = {{{0}}, {{[3] = 1}}, {{0}}}},
                   {.node_count = MAX_NODES},
                   {.node_count = 2, .nodes = {{{[0] = 19 * scale}}, {{[23] = scale}}}},
                   {.node_count = 2, .nodes = {{{[0] = 19 * scale}}, {{[23] = scale + 1}}}},
                   {.node_count = 2, .nodes = {{{[1] = 1}}, {{[0] = 1}}}},
                   {.node_count = 2},
                   {0}}};
    for (size_t b = 0; b < BUCKETS; b++) {
        question->limits_ms[b] = (double)(b * b + b + 1) / 4;
        question->fleets[2].nodes[0].requests[b] = b < 20;
        question->fleets[3].nodes[b % 3].requests[b] = b < 21;
        for (size_t i = 0; i < MAX_NODES; i++)
            question->fleets[5].nodes[i].requests[b] = bl_random_below(random, 26 - b);
    }
}

static void judge_function(struct judge *judge, enum entry entry, const char *id, uint64_t scale)
{
    struct question question;
    draw_fleets(judge_random(judge), &question, scale);
    const struct run *run =
        judge_run(judge, &(struct trial){.function = entry == ENTRY_POOLED ? "pooled_p95()"
                                                                           : "histogram_p95()",
                                         .checks = id,
                                         .entry = entry,
                                         TRIAL_INPUT(question)});
    for (size_t i = 0; run && i < FLEET_COUNT; i++) {
        if (i == 4 && !judge_has_failed(judge, id))
            judge_award(judge, id, 30); /* only the edge cases are left */
        finding_judge(judge, id,
                      wrong_answer(&question.fleets[i], question.limits_ms,
                                   RUN_OUTPUTS(run, struct answer, FLEET_COUNT)[i]));
    }
}

static void judge_pooling(struct judge *judge)
{
    judge_function(judge, ENTRY_POOLED, "pooled", 499);
    judge_function(judge, ENTRY_HISTOGRAM, "histogram", 50000000000);
    judge_pass(judge, "pooled", "every request counted once, whichever node served it");
    judge_pass(judge, "histogram", "the counts were added before the rank was taken");
}

const struct grading grading = {
    .functions = {"pooled_p95", "histogram_p95"},
    .checks = {{"pooled", .points = 50}, {"histogram", .points = 50}},
    .judge = judge_pooling,
};
