/* Exercise 17: each figure of each set, against the right one and the usual wrong ones. */
#include "checks.h"

#include "grader/checks/comparator.h"
#include "harness/statistics/spread.h"

struct set {
    const double *values;
    const unsigned char *flagged;
    size_t count;
    double median, p95;
    struct bl_spread right;
    struct description given;
    struct long_phrase shown;
};

static bool gives(const struct set *set, double median, double p95)
{
    return numbers_agree(set->given.median, median) && numbers_agree(set->given.p95, p95);
}

static void weigh_summary(struct diagnosis *diagnosis, const struct set *set)
{
    size_t n = set->count, kept = 0;
    double *copy = memory_new(n, sizeof *copy);
    for (size_t i = 0; i < n; i++)
        if (!set->flagged[i])
            copy[kept++] = set->values[i];
    bool deleted = gives(set, bl_median(copy, kept), bl_percentile(copy, kept, 95));
    comparator_sort_by_difference(memcpy(copy, set->values, n * sizeof *copy), n);
    DIAGNOSIS_WEIGH(
        diagnosis,
        {.mistake = "outliers_deleted",
         .fits = deleted,
         .explanation = "You left the outliers out, and they are the slow calls that a p95 is for. "
                        "Flag them and keep them."},
        {"comparator",
         .fits = gives(set, (copy[(n - 1) / 2] + copy[n / 2]) / 2, copy[(n * 95 + 99) / 100 - 1]),
         .explanation = COMPARATOR_EXPLANATION});
    free(copy);
    if (!gives(set, set->median, set->p95))
        diagnosis_note(
            diagnosis,
            finding_of("wrong_value",
                       "For %s, the median and p95 are %s and %s, but you gave %s and %s.",
                       set->shown.text, numbers_show(set->median).text, numbers_show(set->p95).text,
                       numbers_show(set->given.median).text, numbers_show(set->given.p95).text));
}

static double deviation_of(const struct set *set, size_t divisor)
{
    double mean = bl_mean(set->values, set->count), squares = 0;
    for (size_t i = 0; i < set->count; i++)
        squares += (set->values[i] - mean) * (set->values[i] - mean);
    return sqrt(squares / (double)divisor);
}

static void weigh_iqr(struct diagnosis *diagnosis, const struct set *set)
{
    static const char deviation[] =
        "That is the standard deviation, which one slow value can make as large as it likes.";
    double iqr = set->given.iqr;
    DIAGNOSIS_WEIGH(
        diagnosis,
        {.mistake = "deviation",
         .fits = numbers_within(iqr, deviation_of(set, set->count), 1e-6),
         .explanation = deviation},
        {"deviation",
         .fits = set->count == 1 || numbers_within(iqr, deviation_of(set, set->count - 1), 1e-6),
         .explanation = deviation});
    if (!numbers_agree(iqr, set->right.iqr))
        diagnosis_note(
            diagnosis,
            finding_of(
                "wrong_value",
                "For %s, Q1 is %s and Q3 is %s by nearest rank, so iqr is %s, but you gave %s.",
                set->shown.text, numbers_show(set->right.q1).text, numbers_show(set->right.q3).text,
                numbers_show(set->right.iqr).text, numbers_show(iqr).text));
}

/* True if exactly the values outside those limits were flagged. */
static bool flags_outside(const struct set *set, double low, double high)
{
    for (size_t i = 0; i < set->count; i++)
        if ((set->values[i] < low || set->values[i] > high) != (set->flagged[i] != 0))
            return false;
    return true;
}

static struct finding wrong_flags(const struct set *set)
{
    for (size_t i = 0; i < set->count; i++) {
        bool right = bl_is_outlier(&set->right, set->values[i]);
        if (right != (set->flagged[i] != 0))
            return finding_of(
                right ? "missed" : "wrongly_flagged",
                "For %s, the fences are at %s and %s, so flagged[%zu], for %s, should be %s.",
                set->shown.text, numbers_show(set->right.low_fence).text,
                numbers_show(set->right.high_fence).text, i, numbers_show(set->values[i]).text,
                right ? "true" : "false");
    }
    return NO_FINDING;
}

static struct finding miscounted(const struct set *set)
{
    if (set->given.outliers == set->right.outlier_count || wrong_flags(set).mistake)
        return NO_FINDING;
    return finding_of("miscounted", "For %s you flagged %zu, but outliers is %s.", set->shown.text,
                      set->right.outlier_count, units_count(set->given.outliers).text);
}

static void weigh_flags(struct diagnosis *diagnosis, const struct set *set)
{
    static const char by_mean[] = "Your flags are those of a rule of mean ± σ, under which an "
                                  "outlier pulls up the mean and widens σ, and so hides itself.";
    static const char on_fence[] = "A value exactly on a fence is not an outlier.";
    double mean = bl_mean(set->values, set->count), deviation = deviation_of(set, set->count);
    double low = set->right.low_fence, high = set->right.high_fence;
    DIAGNOSIS_WEIGH(
        diagnosis,
        {"mean_and_deviation",
         .fits = flags_outside(set, mean - 2 * deviation, mean + 2 * deviation),
         .explanation = by_mean},
        {"mean_and_deviation",
         .fits = flags_outside(set, mean - 3 * deviation, mean + 3 * deviation),
         .explanation = by_mean},
        {.fits = flags_outside(set, -INFINITY, high), .explanation = "There is a low fence too."},
        {.fits = flags_outside(set, low, nextafter(high, 0)), .explanation = on_fence},
        {.fits = flags_outside(set, nextafter(low, INFINITY), nextafter(high, 0)),
         .explanation = on_fence});
    diagnosis_note(diagnosis, wrong_flags(set));
}

static bool is_wide(double iqr, double median)
{
    return iqr * 100 > median * NOISY_IQR_PERCENT;
}

static bool is_spiky(uint64_t outliers, size_t count)
{
    return outliers * 100 > count * NOISY_OUTLIER_PERCENT;
}

/* On the fixed sets, which lie near the limits, noisy may follow the student's own figures, so that
 * a wrong figure is paid for only once. Constant figures would pass that. The drawn sets are far
 * from the limits, and there it must be right. */
static void judge_noisy(struct judge *judge, const struct set *set, bool is_drawn)
{
    bool given = set->given.noisy != 0, wide = is_wide(set->right.iqr, set->median);
    bool spiky = is_spiky(set->right.outlier_count, set->count);
    if (given == (wide || spiky))
        return;
    bool follows = given == (is_wide(set->given.iqr, set->given.median) ||
                             is_spiky(set->given.outliers, set->count));
    if (follows &&
        (!is_drawn || judge_waits_on(judge, "noisy", "iqr") ||
         judge_waits_on(judge, "noisy", "outliers") || judge_waits_on(judge, "noisy", "summary")))
        return;
    judge_fail(judge, "noisy",
               wide    ? "wide_missed"
               : spiky ? "spiky_missed"
                       : "false_alarm",
               "For %s, iqr is %.3g%% of the median and the outliers are %zu of %zu, so noisy "
               "should be %s. Either share is enough, when it is over 10%%.",
               set->shown.text, set->right.iqr * 100 / set->median, set->right.outlier_count,
               set->count, given ? "false" : "true");
}

static struct long_phrase name_set(const struct trial *trial, uint32_t step)
{
    const struct question *question = trial->input;
    const size_t *start = &question->starts[step % SET_COUNT];
    return finding_phrase("for %s",
                          numbers_list(question->pool + start[0], start[1] - start[0]).text);
}

static void judge_sets(struct judge *judge, const struct question *question,
                       const struct answer *answer)
{
    struct diagnosis summary = {0}, iqr = {0}, flags = {0};
    for (size_t i = 0; i < SET_COUNT; i++) {
        size_t start = question->starts[i], count = question->starts[i + 1] - start;
        const double *values = question->pool + start;
        struct set set = {.values = values,
                          .flagged = answer->flagged + start,
                          .count = count,
                          .median = bl_median(values, count),
                          .p95 = bl_percentile(values, count, 95),
                          .right = bl_spread_of(values, count),
                          .given = answer->sets[i],
                          .shown = numbers_list(values, count)};
        finding_judge(judge, "summary",
                      finding_input_changed(set.given.changed_input, "describe()",
                                            finding_phrase("the array %s", set.shown.text).text));
        weigh_summary(&summary, &set);
        weigh_iqr(&iqr, &set);
        weigh_flags(&flags, &set);
        if (!flags.evidence.mistake)
            finding_judge(judge, "outliers", miscounted(&set));
        if (i + 1 >= ORDINARY_SETS) {
            finding_judge(judge, "summary", diagnosis_finding(&summary));
            finding_judge(judge, "iqr", diagnosis_finding(&iqr));
            /* The fences stand on the quartiles, so wrong flags may be no second mistake. */
            diagnosis_judge_after(judge, "outliers", &flags, "iqr");
        }
        judge_noisy(judge, &set, i >= FIXED_SETS);
    }
}

static void judge_describe(struct judge *judge)
{
    struct question *question = memory_new(1, sizeof *question);
    draw_sets(judge, question);
    const struct run *run = judge_run(judge, &(struct trial){.function = "describe()",
                                                             .checks = "summary iqr outliers noisy",
                                                             TRIAL_INPUT(*question),
                                                             .name_step = name_set});
    if (run)
        judge_sets(judge, question, RUN_OUTPUT(run, struct answer));
    free(question);
    judge_pass(judge, "summary", "the median and p95 are of all the values");
    judge_pass(judge, "iqr", "iqr is the width of the middle half");
    judge_pass(judge, "outliers", "values beyond either fence were flagged, and no others");
    judge_pass(judge, "noisy", "wide sets and spiky sets were called noisy");
}

const struct grading grading = {
    .functions = {"describe"},
    .checks = {{"summary", .points = 30},
               {"iqr", .points = 20},
               {"outliers", .points = 30},
               {"noisy", .points = 20}},
    .judge = judge_describe,
};
