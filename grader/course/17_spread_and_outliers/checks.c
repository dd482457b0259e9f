/* Exercise 17. Every value is exact in binary, so that one on a limit is exactly on it. */
#include "grader/checks/exercise.h"
#include "harness/spread.h"
#include "protocol.h"

struct set {
    const double *values;
    const unsigned char *flagged;
    size_t count;
    struct bl_spread right;
    struct long_phrase shown;
};

static void draw_sets(struct bl_random *random, struct question *question)
{
    /* Each ends at a 0. */
    static const double given[SET_COUNT - 2][21] = {
        {100, 900, 102, 101, 103},
        {100, 104, 900, 102, 101, 103, 800, 105, 106, 107},
        {7},
        {5, 5, 5, 5},
        {10, 11, 14, 20, 30, 45, 65, 90},
        {100, 101, 102, 103, 500, 100, 101, 102, 103, 100, 101, 102, 103, 600, 100, 101, 102, 103,
         104},
        {10, 20, 30, 40},
        {101, 20, 100, 103, 102},
        {104, 110, 100, 102, 94},
        {104, 111, 100, 102, 93},
        {95, 105, 100, 94, 106},
        {95, 106, 100, 94, 107},
        {100, 101, 102, 103, 500, 100, 101, 102, 103, 104},
        {100, 101, 102, 103, 500, 100, 101, 102, 103},
        {5, 5, 9, 5, 5, 5, 5, 5, 5, 5, 5, 5},
        {0.75, 0.25, 0.875, 0.5, 0.125},
    };
    size_t used = 0;
    for (size_t set = 0; set < SET_COUNT; set++) {
        question->starts[set] = used;
        for (size_t i = 0; set < COUNT_OF(given) && given[set][i] > 0; i++)
            question->pool[used++] = given[set][i];
        size_t drawn = set < COUNT_OF(given) ? 0 : set == SET_COUNT - 1 ? 101 : MAX_VALUES;
        for (size_t i = 0; i < drawn; i++)
            question->pool[used++] =
                (double)(100000 + bl_random_below(random, i % 14 == 3 ? 900000 : 5000));
    }
    question->starts[SET_COUNT] = used;
}

static bool comes_from_unflagged(const struct set *set, double median, double p95)
{
    double *kept = memory_new(set->count, sizeof *kept);
    size_t count = 0;
    for (size_t i = 0; i < set->count; i++)
        if (!set->flagged[i])
            kept[count++] = set->values[i];
    bool does = count < set->count && numbers_agree(median, bl_median(kept, count)) &&
                numbers_agree(p95, bl_percentile(kept, count, 95));
    free(kept);
    return does;
}

static struct finding wrong_summary(const struct set *set, double median, double p95)
{
    double right_median = bl_median(set->values, set->count);
    double right_p95 = bl_percentile(set->values, set->count, 95);
    if (numbers_agree(median, right_median) && numbers_agree(p95, right_p95))
        return NO_FINDING;
    bool deleted = comes_from_unflagged(set, median, p95);
    return finding_of(
        deleted ? "outliers_deleted" : "wrong_value",
        "For %s, the median and p95 are %s and %s, but you gave %s and %s. %s", set->shown.text,
        numbers_show(right_median).text, numbers_show(right_p95).text, numbers_show(median).text,
        numbers_show(p95).text,
        deleted ? "You left the outliers out, and they are the slow calls that a p95 "
                  "is for. Flag them and keep them."
                : "Both are of all the values, sorted with the comparator of exercise 15.");
}

static double deviation_of(const struct set *set, size_t divisor)
{
    double mean = bl_mean(set->values, set->count), squares = 0;
    for (size_t i = 0; i < set->count; i++)
        squares += (set->values[i] - mean) * (set->values[i] - mean);
    return sqrt(squares / (double)divisor);
}

static struct finding wrong_iqr(const struct set *set, double iqr)
{
    if (numbers_agree(iqr, set->right.iqr))
        return NO_FINDING;
    bool is_deviation = numbers_within(iqr, deviation_of(set, set->count), 1e-6) ||
                        numbers_within(iqr, deviation_of(set, set->count - 1), 1e-6);
    return finding_of(
        is_deviation ? "deviation" : "wrong_value",
        "For %s, Q1 is %s and Q3 is %s by nearest rank, so iqr is %s, but you gave %s.%s",
        set->shown.text, numbers_show(set->right.q1).text, numbers_show(set->right.q3).text,
        numbers_show(set->right.iqr).text, numbers_show(iqr).text,
        is_deviation ? " That is the standard deviation, which one slow value can "
                       "make as large as it likes."
                     : "");
}

static bool flags_follow_the_mean(const struct set *set)
{
    double mean = bl_mean(set->values, set->count), deviation = deviation_of(set, set->count);
    for (unsigned widths = 1; widths <= 3; widths++) {
        size_t agreeing = 0;
        for (size_t i = 0; i < set->count; i++)
            agreeing += !set->flagged[i] == (fabs(set->values[i] - mean) <= widths * deviation);
        if (agreeing == set->count)
            return true;
    }
    return false;
}

static struct finding wrong_flags(const struct set *set, uint64_t outliers)
{
    for (size_t i = 0; i < set->count; i++) {
        bool right = bl_is_outlier(&set->right, set->values[i]);
        if (right == (set->flagged[i] != 0))
            continue;
        bool by_mean = right && set->values[i] > set->right.q3 && flags_follow_the_mean(set);
        return finding_of(by_mean ? "mean_and_deviation"
                          : right ? "missed"
                                  : "wrongly_flagged",
                          "For %s, the fences are at %s and %s, so flagged[%zu], for %s, should be "
                          "%s.%s",
                          set->shown.text, numbers_show(set->right.low_fence).text,
                          numbers_show(set->right.high_fence).text, i,
                          numbers_show(set->values[i]).text, right ? "true" : "false",
                          by_mean ? " A rule of mean ± σ misses it, because an outlier pulls up "
                                    "the mean and widens σ, and so hides itself."
                          : right && set->values[i] < set->right.q1
                              ? " There is a low fence too."
                              : " Set every flag, in the caller's order.");
    }
    if (outliers == set->right.outlier_count)
        return NO_FINDING;
    return finding_of("miscounted", "For %s you flagged %zu, but outliers is %s.", set->shown.text,
                      set->right.outlier_count, units_count(outliers).text);
}

/* By the student's own figures, so that a wrong one is paid for only once. */
static void judge_noisy(struct judge *judge, const struct answer *answer, size_t index,
                        const struct set *set)
{
    double iqr = answer->sets[index].iqr, median = answer->sets[index].median;
    uint64_t outliers = answer->sets[index].outliers;
    bool wide = iqr * 100 > median * NOISY_IQR_PERCENT;
    bool spiky = outliers * 100 > set->count * NOISY_OUTLIER_PERCENT;
    if ((wide || spiky) != (answer->sets[index].noisy != 0))
        judge_fail(
            judge, "noisy",
            wide    ? "wide_missed"
            : spiky ? "spiky_missed"
                    : "false_alarm",
            "For %s, your iqr is %.3g%% of your median and %s of %zu values are outliers, so "
            "noisy should be %s. Either one, when over 10%%, is enough.",
            set->shown.text, iqr * 100 / median, units_count(outliers).text, set->count,
            wide || spiky ? "true" : "false");
}

static void judge_describe(struct judge *judge)
{
    struct question *question = memory_new(1, sizeof *question);
    draw_sets(judge_random(judge), question);
    const struct run *run = judge_run(judge, &(struct trial){.function = "describe()",
                                                             .checks = "summary iqr outliers noisy",
                                                             TRIAL_INPUT(*question)});
    bool ever_noisy = false;
    for (size_t i = 0; run && i < SET_COUNT; i++) {
        const struct answer *answer = RUN_OUTPUT(run, struct answer);
        size_t start = question->starts[i], count = question->starts[i + 1] - start;
        const double *values = question->pool + start;
        struct set set = {values, answer->flagged + start, count, bl_spread_of(values, count),
                          numbers_list(values, count)};
        if (answer->sets[i].changed_input)
            judge_fail(judge, "summary", "input_changed", "describe() changed the caller's array.");
        finding_judge(judge, "summary",
                      wrong_summary(&set, answer->sets[i].median, answer->sets[i].p95));
        finding_judge(judge, "iqr", wrong_iqr(&set, answer->sets[i].iqr));
        finding_judge(judge, "outliers", wrong_flags(&set, answer->sets[i].outliers));
        judge_noisy(judge, answer, i, &set);
        ever_noisy |= answer->sets[i].noisy != 0;
    }
    if (!ever_noisy)
        judge_fail(judge, "noisy", "never_noisy",
                   "Several sets are noisy, and you called none so.");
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
