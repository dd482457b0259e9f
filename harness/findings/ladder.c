/* From a row's times to its rung. A verdict needs every figure to agree, and three things can
 * speak against the test.
 *
 * The family. Among many comparisons some differ by chance, so p is adjusted by Holm's method, and
 * each interval is as wide as that method makes its test strict.
 *
 * The total. A median ignores rare, slow calls, and those may be most of the cost.
 *
 * The address. Code that has only moved can run at another speed, so a difference must be larger
 * than the layout of the two sides could explain.
 *
 * Where a verdict is withheld, the interval is stretched to hold 1. It never claims more than the
 * rung does. */
#include "harness/findings/methods.h"

#include "harness/findings/study.h"
#include "harness/statistics/holm.h"
#include "harness/statistics/summary.h"
#include "harness/support.h"

#include <math.h>
#include <stdlib.h>

const struct bl_rung_rules bl_rungs[BL_RUNG_COUNT] = {
    [BL_NOT_JUDGED] = {"not_judged", "not judged", BL_OUTCOME_NONE, BL_EXIT_TROUBLE,
                       "A case failed, or has no usable times."},
    [BL_ONLY_IN_OLD] = {"only_in_old", "only in old", BL_OUTCOME_NONE, BL_EXIT_TROUBLE,
                        "A case of the old side is not in the new one."},
    [BL_SLOWER] = {"slower", "slower than", BL_OUTCOME_SLOWER, BL_EXIT_NO, NULL},
    [BL_SLOWER_IN_TOTAL] = {"slower_in_total", "slower in total than", BL_OUTCOME_UNDECIDED,
                            BL_EXIT_NO,
                            "The total time disagrees with the median, and is clearly longer. "
                            "Some of the time goes into rare, slow calls."},
    [BL_RUNS_FAILED] = {"runs_failed", "undecided against", BL_OUTCOME_UNDECIDED, BL_EXIT_TROUBLE,
                        "The two sides did not end with the same exit statuses, and a quick "
                        "failure looks like a fast run."},
    [BL_TOO_FEW] = {"too_few", "undecided against", BL_OUTCOME_UNDECIDED, BL_EXIT_TROUBLE,
                    "With too few runs, no difference can earn a verdict. Record 10 or more on "
                    "each side."},
    [BL_ADDRESS] = {"address", "undecided against", BL_OUTCOME_UNDECIDED, BL_EXIT_TROUBLE,
                    "The address of the code could explain the difference. Build with "
                    "$(pkg-config --cflags benchlings), or at least -falign-functions=64 "
                    "-falign-loops=64. To keep your flags, give ab the links that benchlings links "
                    "makes."},
    [BL_FIGURES_CONFLICT] = {"figures_conflict", "undecided against", BL_OUTCOME_UNDECIDED,
                             BL_EXIT_TROUBLE,
                             "One figure is slower and another is not, as when a few calls are "
                             "very slow or the times fall into two groups."},
    [BL_TOTAL_DISAGREES] = {"total_disagrees", "undecided against", BL_OUTCOME_UNDECIDED,
                            BL_EXIT_DONE,
                            "The total time disagrees with the median. Some of the time goes into "
                            "rare, slow calls."},
    [BL_MAY_BE_SMALL] = {"may_be_small", "undecided against", BL_OUTCOME_UNDECIDED, BL_EXIT_DONE,
                         "The two differ, but perhaps by less than the minimum effect."},
    [BL_NOISY] = {"noisy", "undecided against", BL_OUTCOME_UNDECIDED, BL_EXIT_DONE,
                  "An interval that holds both no change and a change that would count does not "
                  "mean the same. More runs would narrow it."},
    [BL_FASTER] = {"faster", "faster than", BL_OUTCOME_FASTER, BL_EXIT_DONE, NULL},
    [BL_SAME] = {"same", "same as", BL_OUTCOME_SAME, BL_EXIT_DONE, NULL},
    [BL_ONLY_IN_NEW] = {"only_in_new", "only in new", BL_OUTCOME_NONE, BL_EXIT_DONE, NULL},
    [BL_BASELINE] = {"baseline", "", BL_OUTCOME_NONE, BL_EXIT_DONE, NULL},
};

/* The total parts from the medians if the gap between their log ratios is over least_gap and beyond
 * chance, or is glaring. One great stall gives a wide gap, with an error as wide. */
static const double least_gap = 0.01, glaring_gap = 0.25;

/* Work that is derived from a rate and a time is not exact. */
static const double work_tolerance = 1e-3;

/* The rung that a ratio would earn if it were known exactly. */
static enum bl_rung direction_of(double ratio, double min_effect_percent)
{
    /* The allowance keeps rounding from deciding a change of exactly the minimum. */
    double needed = (1 + min_effect_percent / 100) * (1 - 1e-12);
    if (ratio > 1 && ratio >= needed)
        return BL_FASTER;
    return ratio < 1 && 1 / ratio >= needed ? BL_SLOWER : BL_SAME;
}

static bool is_verdict(enum bl_rung rung)
{
    return rung == BL_FASTER || rung == BL_SLOWER;
}

static enum bl_rung rung_by_test(const struct bl_comparison *row, double min_effect_percent)
{
    bool differs = row->interval.low > 1 || row->interval.high < 1;
    enum bl_rung direction = direction_of(row->ratio, min_effect_percent);
    if (differs && is_verdict(direction))
        return direction;
    if (direction_of(row->interval.low, min_effect_percent) == BL_SAME &&
        direction_of(row->interval.high, min_effect_percent) == BL_SAME)
        return BL_SAME;
    return differs ? BL_MAY_BE_SMALL : BL_NOISY;
}

static bool total_disagrees(const struct bl_comparison *row, double min_effect_percent,
                            enum bl_rung by_test)
{
    enum bl_rung by_total = direction_of(row->total_ratio, min_effect_percent);
    double gap = fabs(log(row->total_ratio / row->ratio));
    if (row->paired && row->new->total_disagreed)
        return true;
    /* A slower total is not excused by a median that only leans the same way. */
    if (by_total ==
        (by_total == BL_SLOWER ? by_test : direction_of(row->ratio, min_effect_percent)))
        return false;
    if (gap > glaring_gap || gap > fmax(least_gap, row->total_margin))
        return true;
    /* Without rounds, nothing shows that a total which points elsewhere was the machine's doing. */
    return !row->paired && is_verdict(by_total) && (is_verdict(by_test) || by_test == BL_SAME);
}

static enum bl_rung rung_by_total(const struct bl_comparison *row, double min_effect_percent,
                                  enum bl_rung by_test)
{
    enum bl_rung by_total = direction_of(row->total_ratio, min_effect_percent);
    if (is_verdict(by_total) && fabs(log(row->total_ratio)) > row->total_margin)
        return by_total == BL_SLOWER ? BL_SLOWER_IN_TOTAL : BL_TOTAL_DISAGREES;
    bool may_be_slower = by_test == BL_SLOWER || (by_test == BL_FASTER && by_total == BL_SLOWER);
    return may_be_slower ? BL_FIGURES_CONFLICT : BL_TOTAL_DISAGREES;
}

/* The least factor by which the sides are shown to differ, by the medians or by a slower total. */
static double least_factor(const struct bl_comparison *row)
{
    if (row->ratio > 1)
        return row->interval.low;
    return fmax(1 / row->interval.high, exp(-row->total_margin) / row->total_ratio);
}

static bool ended_alike(const struct bl_series *old, const struct bl_series *new)
{
    return (old->failed_count == 0 && new->failed_count == 0) ||
           (old->failed_count == old->count && new->failed_count == new->count &&
            old->exit_status == new->exit_status);
}

/* An interval narrows with the square root of the time. It must come to leave out 1 or, for a
 * smaller change, the minimum effect. The estimate is itself unsure, so the time is doubled. */
static double deciding_budget_s(const struct bl_report *report, const struct bl_comparison *row,
                                double alpha)
{
    bool time_helps =
        row->rung == BL_TOO_FEW || row->rung == BL_MAY_BE_SMALL || row->rung == BL_NOISY;
    if (!time_helps || !row->new->measured || row->new->unit != BL_NS)
        return NAN;
    double half_width = log(row->interval.high / row->interval.low) / 2;
    double change = fabs(log(row->ratio)), effect = log1p(report->min_effect_percent / 100);
    double distance = change >= effect ? change : fmax(effect - change, effect / 4);
    double growth = 2 * fmax(1, pow(half_width / fmax(distance, half_width / 10), 2));
    if (row->rung == BL_TOO_FEW)
        growth = 1.5 * (double)bl_runs_needed(true, alpha) / (double)row->new->count;
    double spent_s = (double)(row->old->measured->spent_ns + row->new->measured->spent_ns) / 1e9;
    double budget_s = growth * (report->two_sides ? spent_s : spent_s / 2);
    double step_s = pow(10, floor(log10(fmax(budget_s, 1))) - 1);
    return ceil(budget_s / step_s) * step_s;
}

/* A stall that comes every so many calls is met only by one process that makes that many. */
static char *say_calls_seen(const struct bl_series *series)
{
    double calls = 0, most = 0;
    for (size_t i = 0; i < series->count; i++) {
        calls += series->runs[i].calls;
        most = fmax(most, series->runs[i].calls);
    }
    if (most <= 1)
        return bl_format("over %s runs", bl_say_count((double)series->count).text);
    return bl_format("over %s calls, at most %s in a process", bl_say_count(calls).text,
                     bl_say_count(most).text);
}

/* Goes down the ladder, and leaves the row on the first rung that applies. */
static void place(struct bl_comparison *row, double min_effect_percent, double alpha)
{
    const struct bl_series *old = row->old, *new = row->new;
    enum bl_rung by_test = rung_by_test(row, min_effect_percent);
    struct bl_layout_doubt layout = bl_layout_doubt(&old->layout, &new->layout);
    bool pairs_disagree = row->p_adjusted < BL_ALPHA && by_test != BL_SAME &&
                          (row->ratio - 1) * (row->pairs_won - 0.5) < 0;
    if (!ended_alike(old, new)) {
        row->rung = BL_RUNS_FAILED;
        row->interval = (struct bl_interval){NAN, NAN};
        row->detail = bl_format("%zu and %zu runs failed", old->failed_count, new->failed_count);
    } else if (isnan(row->interval.low)) {
        row->rung = BL_TOO_FEW;
        row->detail =
            bl_format("too few runs: it takes %zu a side", bl_runs_needed(row->paired, alpha));
    } else if (total_disagrees(row, min_effect_percent, by_test)) {
        row->rung = rung_by_total(row, min_effect_percent, by_test);
        if (pairs_disagree && row->rung == BL_TOTAL_DISAGREES)
            row->rung = BL_FIGURES_CONFLICT;
        row->detail = bl_format("but %sx in total", bl_say_ratio(row->total_ratio).text);
        bl_stretch(&row->interval, row->total_ratio);
    } else if (pairs_disagree) {
        row->rung = BL_FIGURES_CONFLICT;
        row->detail = bl_format("but it loses %.0f%% of the pairs of an old and a new time",
                                100 * (1 - row->pairs_won));
    } else if (is_verdict(by_test) && new->unit != BL_INSTRUCTIONS &&
               least_factor(row) <= layout.reach) {
        row->rung = BL_ADDRESS;
        row->detail = bl_format("its address could explain up to %sx: %s",
                                bl_say_ratio(layout.reach).text, layout.why);
    } else {
        row->rung = by_test;
        row->detail = by_test == BL_SAME ? say_calls_seen(new) : NULL;
    }
    if (row->rung != by_test)
        bl_stretch(&row->interval, 1);
}

static void conclude(const struct bl_report *report, struct bl_comparison *row, double alpha)
{
    if (alpha < BL_ALPHA)
        bl_test(row, report->statistic, alpha);
    bl_stretch(&row->interval, row->ratio);
    /* The tests allow for ties and the intervals do not. The more careful one decides. */
    if (row->p_adjusted >= BL_ALPHA)
        bl_stretch(&row->interval, 1);
    row->tail_worse = rung_by_test(row, report->min_effect_percent) == BL_FASTER &&
                      direction_of(bl_tail_ratio(row), report->min_effect_percent) == BL_SLOWER;
    place(row, report->min_effect_percent, alpha);
    row->confidence = isnan(row->interval.low) ? NAN : 1 - alpha;
    row->deciding_budget_s = deciding_budget_s(report, row, alpha);
    if (!row->detail && !isnan(row->deciding_budget_s))
        row->detail = bl_format("try --budget-s %g", row->deciding_budget_s);
    if (!row->caveat)
        row->caveat = row->new->caveat;
}

/* Holm's method tests the smallest p at alpha / count, the next at alpha / (count - 1), and so on
 * until one fails. All that remain are held to the level of that one. */
static double level_of(double p, const double *family, const double *adjusted, size_t count)
{
    size_t remaining = count;
    for (size_t i = 0; i < count; i++)
        if (adjusted[i] < BL_ALPHA && family[i] < p)
            remaining--;
    return BL_ALPHA / (double)remaining;
}

/* True if the row has two sides to test. Otherwise it has been given its rung. */
static bool can_be_tested(const struct bl_report *report, struct bl_comparison *row)
{
    const struct bl_series *old = row->old, *new = row->new;
    if (!new)
        row->rung = BL_ONLY_IN_OLD;
    else if (new->problem)
        row->detail = bl_format("%s%s", report->two_sides ? "new: " : "", new->problem);
    else if (!old)
        row->rung = report->two_sides ? BL_ONLY_IN_NEW : BL_BASELINE;
    else if (old->problem)
        row->detail = report->two_sides ? bl_format("old: %s", old->problem)
                                        : bl_format("its baseline %s failed", old->name);
    else
        return true;
    return false;
}

static void warn_of_work(struct bl_report *report, const struct bl_comparison *row)
{
    for (enum bl_work work = 0; work < BL_WORK_COUNT; work++) {
        double before = row->old->work[work], after = row->new->work[work];
        if (before > 0 && after > 0 && fabs(after / before - 1) > work_tolerance)
            bl_note(&report->warnings, "a different amount of work",
                    "%s: it did a different amount of work: %.9g %s in a call, where %s did %.9g. "
                    "The ratio compares calls, not rates.",
                    row->name, after, bl_work_names[work].plural, bl_old_name(report, row), before);
    }
}

static void warn_of_tail(struct bl_report *report, const struct bl_comparison *row)
{
    if (row->tail_worse)
        bl_note(&report->warnings, "a better median with a worse tail",
                "%s: the median improves but the tail worsens: its p95 is %.2f times that of %s.",
                row->name, row->new->p95_ns / row->old->p95_ns, bl_old_name(report, row));
}

void bl_judge(struct bl_report *report)
{
    BL_TEMPORARY struct bl_comparison **family =
        bl_allocate(report->row_count, sizeof(struct bl_comparison *));
    BL_TEMPORARY double *p = bl_allocate(report->row_count, sizeof *p);
    BL_TEMPORARY double *adjusted = bl_allocate(report->row_count, sizeof *adjusted);
    size_t count = 0;
    for (size_t i = 0; i < report->row_count; i++) {
        struct bl_comparison *row = report->rows[i];
        if (!can_be_tested(report, row))
            continue;
        row->pairs_won = 0.5;
        bl_test(row, report->statistic, BL_ALPHA);
        p[count] = row->p_value;
        family[count++] = row;
    }
    if (!bl_holm(p, count, adjusted))
        abort();
    BL_TEMPORARY double *ratios = bl_allocate(count, sizeof *ratios);
    size_t ratio_count = 0;
    for (size_t i = 0; i < count; i++) {
        family[i]->p_adjusted = adjusted[i];
        conclude(report, family[i], level_of(p[i], p, adjusted, count));
        bool by_total = family[i]->rung == BL_SLOWER_IN_TOTAL;
        if (family[i]->rung != BL_RUNS_FAILED)
            ratios[ratio_count++] = by_total ? family[i]->total_ratio : family[i]->ratio;
        warn_of_work(report, family[i]);
    }
    report->geometric_mean = bl_geometric_mean(ratios, ratio_count);
    for (size_t i = 0; i < count; i++)
        warn_of_tail(report, family[i]);
    for (size_t i = 0; i < count; i++)
        if (family[i]->caveat)
            bl_note(&report->warnings, NULL, "%s: %s", family[i]->name, family[i]->caveat);
}

size_t bl_rounds_needed(size_t comparisons)
{
    return comparisons > 0 ? bl_runs_needed(true, BL_ALPHA / (double)comparisons) : 1;
}

char *bl_say_too_few(size_t comparisons, size_t rounds)
{
    return bl_format("too few rounds for any verdict: %zu comparison%s at least --processes %zu, "
                     "and this run has %zu.",
                     comparisons, comparisons == 1 ? " needs" : "s need",
                     bl_rounds_needed(comparisons), rounds);
}
