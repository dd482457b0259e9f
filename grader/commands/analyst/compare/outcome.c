/* What each comparison shows. A verdict needs every figure to agree: the test, the interval, the
 * total time and the runs' exit statuses. Where one does not, the outcome says which. */
#include "grader/base/memory.h"
#include "grader/commands/analyst/compare/comparison.h"
#include "grader/commands/analyst/compare/unpaired.h"
#include "harness/statistics/summary.h"

#include <math.h>
#include <stdlib.h>

const struct outcome_words outcome_words[OUTCOME_COUNT] = {
    [OUTCOME_SLOWER] = {.id = "slower", .label = "slower"},
    [OUTCOME_FAILED_RUNS] = {.id = "undecided",
                             .label = "not shown, runs failed",
                             .meaning = "The two sides did not end with the same exit statuses, "
                                        "and a quick failure looks like a fast run."},
    [OUTCOME_TOTAL_DISAGREES] =
        {.id = "undecided",
         .label = "not shown, mean disagrees",
         .meaning = "The median and the total time tell different stories, as when a few calls are "
                    "very slow. --statistic mean judges the total."},
    [OUTCOME_PAIRS_DISAGREE] = {.id = "undecided",
                                .label = "not shown, pairs disagree",
                                .meaning =
                                    "The side with the better median loses most pairs of an old "
                                    "and a new time, as when times fall into two groups."},
    [OUTCOME_FASTER] = {.id = "faster", .label = "faster"},
    [OUTCOME_TOO_FEW] = {.id = "undecided",
                         .label = "not shown, too few",
                         .meaning =
                             "With so few values, no difference could have earned a verdict."},
    [OUTCOME_SMALL] = {.id = "undecided",
                       .label = "not shown, may be small",
                       .meaning =
                           "There is a difference, but it may be less than the minimum effect."},
    [OUTCOME_NOISY] = {.id = "undecided",
                       .label = "not shown",
                       .meaning = "The interval holds both no change and a change that would "
                                  "count. That does not mean the same: record more values."},
    [OUTCOME_SAME] = {.id = "same",
                      .label = "same",
                      .meaning = "The whole interval lies within the minimum effect."},
};

static bool counts(double ratio, double min_effect_percent)
{
    return fmax(ratio, 1 / ratio) > 1 + min_effect_percent / 100;
}

static bool ended_alike(const struct series *old, const struct series *new)
{
    return (old->failed_count == 0 && new->failed_count == 0) ||
           (old->failed_count == old->count && new->failed_count == new->count &&
            old->exit_status == new->exit_status);
}

/* Rare, slow calls can make a regression that leaves the median where it was. The means must show
 * it at a level that allows for the whole family. */
static bool total_is_slower(const struct file_comparison *compared, size_t index)
{
    const struct series *old = compared->pairings[index].series[OLD],
                        *new = compared->pairings[index].series[NEW];
    double ratio = compared->comparisons[index].ratio,
           total = series_mean_ns(old) / series_mean_ns(new);
    if (compared->statistic == STATISTIC_MEAN ||
        bl_direction(total / ratio, compared->min_effect_percent) != BL_SLOWER ||
        bl_direction(total, compared->min_effect_percent) != BL_SLOWER)
        return false;
    struct bl_comparison means = unpaired_by_means((struct times){series_means_ns(old), old->count},
                                                   (struct times){series_means_ns(new), new->count})
                                     .comparison;
    return means.p_value * (double)compared->count < BL_ALPHA && means.interval.high < ratio;
}

static enum outcome outcome_of(const struct file_comparison *compared, size_t index)
{
    const struct pairing *pairing = &compared->pairings[index];
    const struct bl_comparison *comparison = &compared->comparisons[index];
    const struct series *old = pairing->series[OLD], *new = pairing->series[NEW];
    double effect = compared->min_effect_percent, ratio = comparison->ratio;
    double total =
        compared->statistic == STATISTIC_MEAN ? ratio : series_mean_ns(old) / series_mean_ns(new);
    bool significant = comparison->p_adjusted < BL_ALPHA;
    if (!ended_alike(old, new))
        return OUTCOME_FAILED_RUNS;
    if (comparison->too_few || isnan(comparison->interval.low))
        return OUTCOME_TOO_FEW;
    if (pairing->total_slower && comparison->verdict == BL_NOT_SHOWN)
        return OUTCOME_TOTAL_DISAGREES;
    if (!counts(comparison->interval.low, effect) && !counts(comparison->interval.high, effect) &&
        comparison->verdict == BL_NOT_SHOWN)
        return counts(total, effect) ? OUTCOME_TOTAL_DISAGREES : OUTCOME_SAME;
    if (significant && compared->statistic != STATISTIC_MEAN &&
        (ratio - 1) * (pairing->pairs_won - 0.5) <= 0)
        return OUTCOME_PAIRS_DISAGREE;
    if (!significant || (comparison->interval.low <= 1 && comparison->interval.high >= 1))
        return OUTCOME_NOISY;
    if (counts(total, effect) ? (total > 1) != (ratio > 1)
                              : fabs(log(total / ratio)) > BL_GLARING_GAP)
        return OUTCOME_TOTAL_DISAGREES;
    if (comparison->verdict == BL_NOT_SHOWN)
        return OUTCOME_SMALL;
    return comparison->verdict == BL_FASTER ? OUTCOME_FASTER : OUTCOME_SLOWER;
}

/* An interval is for its case alone. Where the family or another figure leaves a difference in
 * doubt, it is widened to 1, so that it never claims more than the verdict does. */
static void make_consistent(struct bl_comparison *comparison, enum outcome outcome)
{
    if (outcome == OUTCOME_FASTER || outcome == OUTCOME_SLOWER)
        return;
    comparison->verdict = BL_NOT_SHOWN;
    bool differs =
        (outcome == OUTCOME_SMALL || outcome == OUTCOME_SAME) && comparison->p_adjusted < BL_ALPHA;
    if (outcome == OUTCOME_FAILED_RUNS || outcome == OUTCOME_TOO_FEW)
        comparison->interval = (struct bl_interval){NAN, NAN};
    else if (!differs)
        comparison->interval = (struct bl_interval){fmin(1, comparison->interval.low),
                                                    fmax(1, comparison->interval.high)};
}

/* Whether a regression could be hiding behind the outcome. */
static bool cannot_vouch(const struct pairing *pairing)
{
    const struct series *old = pairing->series[OLD], *new = pairing->series[NEW];
    bool some_figure_is_worse = pairing->centre_ns[NEW] > pairing->centre_ns[OLD] ||
                                pairing->pairs_won < 0.5 ||
                                series_mean_ns(new) > series_mean_ns(old);
    return new->failed_count > 0 || pairing->outcome == OUTCOME_FAILED_RUNS ||
           pairing->outcome == OUTCOME_TOO_FEW || pairing->total_slower ||
           (pairing->significant && some_figure_is_worse &&
            (pairing->outcome == OUTCOME_TOTAL_DISAGREES ||
             pairing->outcome == OUTCOME_PAIRS_DISAGREE));
}

void comparison_conclude(struct file_comparison *compared)
{
    bl_decide(compared->comparisons, compared->count, compared->min_effect_percent);
    double *ratios = memory_new(compared->count + 1, sizeof *ratios);
    size_t ratio_count = 0;
    for (size_t i = 0; i < compared->count; i++) {
        struct bl_comparison *comparison = &compared->comparisons[i];
        struct pairing *pairing = &compared->pairings[i];
        pairing->total_slower = total_is_slower(compared, i);
        pairing->outcome = outcome_of(compared, i);
        pairing->significant = comparison->verdict != BL_NOT_SHOWN;
        make_consistent(comparison, pairing->outcome);
        double tail_growth = pairing->series[NEW]->p95_ns / pairing->series[OLD]->p95_ns;
        pairing->tail_worse = pairing->significant && comparison->ratio > 1 &&
                              tail_growth > 1 + compared->min_effect_percent / 100;
        compared->blind |= cannot_vouch(pairing);
        if (pairing->outcome != OUTCOME_FAILED_RUNS)
            ratios[ratio_count++] = comparison->ratio;
    }
    compared->geometric_mean = ratio_count > 0 ? bl_geometric_mean(ratios, ratio_count) : NAN;
    free(ratios);
}
