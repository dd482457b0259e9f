/* The test is on the ratios of the processes' medians, round by round. Two things keep it honest.
 *
 * Each interval is as wide as Holm's correction makes its test strict, so it leaves out 1 just when
 * the test finds a difference.
 *
 * A median ignores rare, slow calls, and those may be most of the cost. So an outcome stands only
 * if the total time allows it. If not, the interval is stretched to hold both figures. */
#include "harness/findings/finding.h"

#include "harness/reporting/wording.h"
#include "harness/statistics/paired.h"
#include "harness/support.h"

#include <math.h>
#include <stdlib.h>

/* The total parts from the medians if the gap between their log ratios is over least_gap and beyond
 * its error, or is glaring. One great stall gives a wide gap with an error as wide. */
static const double least_gap = 0.01, total_errors = 3;

static double median_of(const struct bl_round *round)
{
    return round->median_ns;
}

static double p95_of(const struct bl_round *round)
{
    return round->p95_ns;
}

static struct bl_comparison compare(const struct bl_result *rival,
                                    double (*figure)(const struct bl_round *))
{
    size_t rounds = rival->round_count;
    double *times = bl_allocate(2 * rounds, sizeof *times);
    for (size_t i = 0; i < rounds; i++) {
        times[i] = figure(&rival->baseline->rounds[i]);
        times[rounds + i] = figure(&rival->rounds[i]);
    }
    struct bl_comparison comparison = bl_compare_paired(times, times + rounds, rounds);
    free(times);
    return comparison;
}

static bool tail_is_worse(const struct bl_result *rival, double min_effect_percent)
{
    struct bl_comparison tails = compare(rival, p95_of);
    bl_decide(&tails, 1, min_effect_percent);
    return tails.verdict == BL_SLOWER;
}

/* Holm's method tests the smallest p at alpha / count, the next at alpha / (count - 1), and so on
 * until one fails. All that remain are held to the level of that one. */
static double level_of(const struct bl_study *study, const struct bl_comparison *comparison)
{
    size_t remaining = study->comparison_count;
    for (size_t i = 0; i < study->comparison_count; i++)
        remaining -= study->comparisons[i].p_adjusted < BL_ALPHA &&
                     study->comparisons[i].p_value < comparison->p_value;
    return BL_ALPHA / (double)remaining;
}

static void stretch(struct bl_interval *interval, double ratio)
{
    interval->low = ratio < interval->low ? ratio : interval->low;
    interval->high = ratio > interval->high ? ratio : interval->high;
}

static void fit_interval(const struct bl_result *rival, double alpha,
                         struct bl_comparison *comparison)
{
    double *logs = bl_allocate(rival->round_count, sizeof *logs);
    for (size_t i = 0; i < rival->round_count; i++)
        logs[i] = log(rival->baseline->rounds[i].median_ns) - log(rival->rounds[i].median_ns);
    struct bl_interval shifts = bl_paired_shift_at(logs, rival->round_count, alpha).interval;
    free(logs);
    comparison->interval = (struct bl_interval){exp(shifts.low), exp(shifts.high)};
    /* The test allows for tied rounds and the interval does not. The more careful one decides. */
    if (comparison->p_adjusted >= BL_ALPHA)
        stretch(&comparison->interval, 1);
    if (!(comparison->interval.low > 1 || comparison->interval.high < 1))
        comparison->verdict = BL_NOT_SHOWN;
    comparison->too_few = isnan(comparison->interval.low);
}

static bool is_within(double ratio, double min_effect_percent)
{
    return bl_direction(ratio, min_effect_percent) == BL_NOT_SHOWN;
}

static enum bl_outcome outcome_of(const struct bl_comparison *comparison, double min_effect_percent)
{
    if (comparison->verdict != BL_NOT_SHOWN)
        return comparison->verdict == BL_FASTER ? BL_OUTCOME_FASTER : BL_OUTCOME_SLOWER;
    bool same = !comparison->too_few && is_within(comparison->interval.low, min_effect_percent) &&
                is_within(comparison->interval.high, min_effect_percent);
    return same ? BL_OUTCOME_SAME : BL_OUTCOME_UNDECIDED;
}

static double warm_mean_ns(const struct bl_result *result)
{
    double sum_ns = 0;
    for (size_t i = 0; i < result->round_count; i++)
        sum_ns += result->rounds[i].process.profile.warm_mean_ns;
    return sum_ns / (double)result->round_count;
}

/* The standard error of the log of the ratio of the totals. */
static double total_error(const struct bl_result *rival)
{
    double old_ns = warm_mean_ns(rival->baseline), new_ns = warm_mean_ns(rival), squares = 0;
    for (size_t i = 0; i < rival->round_count; i++)
        squares += pow(rival->baseline->rounds[i].process.profile.warm_mean_ns / old_ns -
                           rival->rounds[i].process.profile.warm_mean_ns / new_ns,
                       2);
    double rounds = (double)rival->round_count;
    return rounds > 1 ? sqrt(squares / (rounds - 1) / rounds) : INFINITY;
}

static void weigh_total(struct bl_result *rival, struct bl_comparison *comparison,
                        double min_effect_percent)
{
    struct bl_finding *finding = &rival->finding;
    double total = finding->total_ratio = warm_mean_ns(rival->baseline) / warm_mean_ns(rival);
    double gap = fabs(log(total / comparison->ratio)), error = total_errors * total_error(rival);
    enum bl_verdict by_total = bl_direction(total, min_effect_percent);
    enum bl_verdict by_median = finding->outcome == BL_OUTCOME_UNDECIDED
                                    ? bl_direction(comparison->ratio, min_effect_percent)
                                    : comparison->verdict;
    if (by_total == by_median || (gap <= BL_GLARING_GAP && gap <= fmax(least_gap, error)))
        return;
    finding->outcome = BL_OUTCOME_UNDECIDED;
    finding->total_disagrees = true;
    finding->total_slower = by_total == BL_SLOWER && -log(total) > error && !comparison->too_few;
    comparison->verdict = BL_NOT_SHOWN;
    stretch(&comparison->interval, total);
    stretch(&comparison->interval, 1);
}

/* An interval narrows with the square root of the time. It must come to leave out 1 or, for a
 * smaller change, the minimum effect. The estimate is itself unsure, so the time is doubled. */
static double growth_needed(const struct bl_study *study, const struct bl_result *rival)
{
    const struct bl_comparison *comparison = rival->comparison;
    if (comparison->too_few)
        return 1.5 * (double)bl_rounds_needed(study->comparison_count) / (double)rival->round_count;
    double half_width = log(comparison->interval.high / comparison->interval.low) / 2;
    double change = fabs(log(comparison->ratio)),
           effect = log1p(study->options.min_effect_percent / 100);
    double distance = change >= effect ? change : fmax(effect - change, effect / 4);
    return 2 * fmax(1, pow(half_width / fmax(distance, half_width / 10), 2));
}

static double deciding_budget_s(const struct bl_study *study, const struct bl_result *rival)
{
    double spent_s = (double)(rival->spent_ns + rival->baseline->spent_ns) / 1e9;
    double budget_s =
        growth_needed(study, rival) * (study->options.two_builds ? spent_s : spent_s / 2);
    double step_s = pow(10, floor(log10(fmax(budget_s, 1))) - 1);
    return ceil(budget_s / step_s) * step_s;
}

static char *reason_for(const struct bl_study *study, const struct bl_result *rival)
{
    const struct bl_comparison *comparison = rival->comparison;
    const struct bl_finding *finding = &rival->finding;
    if (finding->total_disagrees)
        return bl_format(
            "The total time disagrees with the median: %sx the speed in total, but %sx "
            "by the median. Some of the time goes into rare, slow calls.",
            bl_say_ratio(finding->total_ratio).text, bl_say_ratio(comparison->ratio).text);
    if (comparison->too_few)
        return bl_format("There were too few rounds for any verdict: %zu, and it takes %zu. "
                         "--budget-s %g would probably be enough.",
                         rival->round_count, bl_rounds_needed(study->comparison_count),
                         finding->deciding_budget_s);
    bool differs = comparison->interval.low > 1 || comparison->interval.high < 1;
    return bl_format(differs ? "The two differ, but perhaps by less than %g%%. --budget-s %g would "
                               "probably decide it."
                             : "The interval holds both no change and a change of %g%%. --budget-s "
                               "%g would probably decide it.",
                     study->options.min_effect_percent, finding->deciding_budget_s);
}

static void conclude(const struct bl_study *study, struct bl_result *rival,
                     struct bl_comparison *comparison)
{
    double min_effect_percent = study->options.min_effect_percent,
           alpha = level_of(study, comparison);
    struct bl_finding *finding = &rival->finding;
    fit_interval(rival, alpha, comparison);
    *finding = (struct bl_finding){.outcome = outcome_of(comparison, min_effect_percent),
                                   .confidence = comparison->too_few ? NAN : 1 - alpha,
                                   .deciding_budget_s = NAN};
    rival->tail_worse =
        comparison->verdict == BL_FASTER && tail_is_worse(rival, min_effect_percent);
    weigh_total(rival, comparison, min_effect_percent);
    if (finding->outcome != BL_OUTCOME_UNDECIDED)
        return;
    if (!finding->total_disagrees)
        finding->deciding_budget_s = deciding_budget_s(study, rival);
    finding->reason = reason_for(study, rival);
}

void bl_study_compare(struct bl_study *study)
{
    struct bl_result *end = study->results + study->result_count;
    study->comparisons = bl_allocate(study->result_count, sizeof *study->comparisons);
    for (struct bl_result *result = study->results; result < end; result++) {
        /* The rounds that a failing case survived would flatter it. */
        if (result->baseline == result || !bl_succeeded(result) || !bl_succeeded(result->baseline))
            continue;
        study->comparisons[study->comparison_count] = compare(result, median_of);
        result->comparison = &study->comparisons[study->comparison_count++];
    }
    bl_decide(study->comparisons, study->comparison_count, study->options.min_effect_percent);
    struct bl_comparison *next = study->comparisons;
    for (struct bl_result *result = study->results; result < end; result++)
        if (result->comparison)
            conclude(study, result, next++);
}

size_t bl_rounds_needed(size_t comparisons)
{
    size_t needed = 1;
    while (comparisons > 0 && bl_signed_rank_least_p(needed) * (double)comparisons >= BL_ALPHA)
        needed++;
    return needed;
}

char *bl_say_too_few(size_t comparisons, size_t rounds)
{
    return bl_format("too few rounds for any verdict: %zu comparison%s at least --processes %zu, "
                     "and this run has %zu.",
                     comparisons, comparisons == 1 ? " needs" : "s need",
                     bl_rounds_needed(comparisons), rounds);
}

const char *bl_outcome_id(enum bl_outcome outcome)
{
    static const char *const ids[BL_OUTCOME_COUNT] = {[BL_OUTCOME_SLOWER] = "slower",
                                                      [BL_OUTCOME_UNDECIDED] = "undecided",
                                                      [BL_OUTCOME_FASTER] = "faster",
                                                      [BL_OUTCOME_SAME] = "same"};
    return ids[outcome];
}
