/* Exercise 17: each figure of each set, against the right one and the usual wrong ones. */
#include "grader/checks/exercise.h"
#include "harness/statistics/spread.h"
#include "protocol.h"

/* The sets. Every value is exact in binary, so one on a limit is exactly on it. */

/* Returns how many values it stored. */
static size_t write_fixed(struct bl_random *random, size_t set, double *values)
{
    /* Each ends at a 0. */
    static const double given[FIXED_SETS - 3][21] = {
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
        {950, 1051, 1005, 940, 1060},
        {100, 101, 102, 103, 500, 100, 101, 102, 103, 104},
        {100, 101, 102, 103, 500, 100, 101, 102, 103},
        {5, 5, 9, 5, 5, 5, 5, 5, 5, 5, 5, 5},
        {0.75, 0.25, 0.875, 0.5, 0.125},
        {5e9 + 104, 5e9 + 110, 5e9 + 100, 5e9 + 102, 5e9 + 93}, /* too close for a float */
    };
    if (set < COUNT_OF(given))
        return numbers_copy_until_zero(values, given[set]);
    size_t count = 0;
    if (set == COUNT_OF(given)) { /* 11 outliers in 109 are only just over a tenth */
        for (; count < 109; count++)
            values[count] = count % 10 == 3 ? 500 : (double)(100 + count % 4);
        return count;
    }
    for (; count < (set == FIXED_SETS - 1 ? 101 : MAX_VALUES); count++)
        values[count] = (double)(100000 + bl_random_below(random, count % 14 == 3 ? 900000 : 5000));
    return count;
}

/* Evenly spaced values, so that the set is far from both limits of noise. A wide set has an iqr of
 * a third of its median or more, and any other of under 4%. In a spiky one, a sixth lie far out. */
static size_t write_drawn(struct bl_random *random, size_t set, double *values)
{
    bool is_calm = bl_random_below(random, 2), is_wide = !is_calm && bl_random_below(random, 2);
    size_t count = drawing_size(random, 12, DRAWN_SIZE_LIMIT);
    uint64_t base =
        count * (is_wide ? drawing_whole(random, 1, 7) : drawing_whole(random, 160, 9000));
    /* Every other set is of values so close that a comparator which subtracts always shows. */
    double unit = set % 2 == 0 ? 0x1p-20 : drawing_unit(random);
    for (size_t i = 0; i < count; i++) {
        bool is_spike = !is_calm && !is_wide && i < count / 6;
        uint64_t far = is_spike ? base * drawing_whole(random, 1, 20) : 0;
        values[i] = unit * (double)(base + far + 8 * i + bl_random_below(random, 4));
    }
    bl_random_shuffle(random, values, count, sizeof *values);
    return count;
}

struct set {
    const double *values;

    size_t count;
    double median, p95;
    struct bl_spread right;
    const struct answer *given;
    struct long_phrase shown;
};

static bool gives(const struct set *set, double median, double p95)
{
    return numbers_agree(set->given->median, median) && numbers_agree(set->given->p95, p95);
}

static void weigh_summary(struct diagnosis *diagnosis, const struct set *set)
{
    size_t n = set->count, kept = 0;
    SCOPED double *copy = memory_new(n, sizeof *copy);
    for (size_t i = 0; i < n; i++)
        if (!set->given->flagged[i])
            copy[kept++] = set->values[i];
    bool deleted = gives(set, bl_median(copy, kept), bl_percentile(copy, kept, 95));
    numbers_sort_by_difference(memcpy(copy, set->values, n * sizeof *copy), n);
    DIAGNOSIS_WEIGH(diagnosis,
                    CAUSE("outliers_deleted",
                          "You left the outliers out, and they are the slow calls that a p95 is "
                          "for. Flag them and keep them.",
                          deleted),
                    CAUSE("comparator", COMPARATOR_EXPLANATION,
                          gives(set, numbers_middle(copy, n), copy[numbers_rank(n, 95) - 1])));
    if (!gives(set, set->median, set->p95))
        diagnosis_wrong(diagnosis, "wrong_value",
                        "For %s, the median and p95 are %s and %s, but you gave %s and %s.",
                        set->shown.text, AS_NUMBER(set->median), AS_NUMBER(set->p95),
                        AS_NUMBER(set->given->median), AS_NUMBER(set->given->p95));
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
    double iqr = set->given->iqr;
    DIAGNOSIS_WEIGH(
        diagnosis,
        CAUSE("deviation",
              "That is the standard deviation, which one slow value can make as large as it likes.",
              numbers_within(iqr, deviation_of(set, set->count), 1e-6),
              set->count == 1 || numbers_within(iqr, deviation_of(set, set->count - 1), 1e-6)));
    if (!numbers_agree(iqr, set->right.iqr))
        diagnosis_wrong(
            diagnosis, "wrong_value",
            "For %s, Q1 is %s and Q3 is %s by nearest rank, so iqr is %s, but you gave %s.",
            set->shown.text, AS_NUMBER(set->right.q1), AS_NUMBER(set->right.q3),
            AS_NUMBER(set->right.iqr), AS_NUMBER(iqr));
}

/* True if exactly the values outside those limits were flagged. */
static bool flags_outside(const struct set *set, double low, double high)
{
    for (size_t i = 0; i < set->count; i++)
        if ((set->values[i] < low || set->values[i] > high) != (set->given->flagged[i] != 0))
            return false;
    return true;
}

static struct finding wrong_flags(const struct set *set)
{
    for (size_t i = 0; i < set->count; i++) {
        bool right = bl_is_outlier(&set->right, set->values[i]);
        if (right != (set->given->flagged[i] != 0))
            return finding_of(
                right ? "missed" : "wrongly_flagged",
                "For %s, the fences are at %s and %s, so flagged[%zu], for %s, should be %s.",
                set->shown.text, AS_NUMBER(set->right.low_fence), AS_NUMBER(set->right.high_fence),
                i, AS_NUMBER(set->values[i]), right ? "true" : "false");
    }
    return NO_FINDING;
}

static void weigh_flags(struct diagnosis *diagnosis, const struct set *set)
{
    double mean = bl_mean(set->values, set->count), deviation = deviation_of(set, set->count);
    double low = set->right.low_fence, high = set->right.high_fence;
    DIAGNOSIS_WEIGH(diagnosis,
                    CAUSE("mean_and_deviation",
                          "Your flags are those of a rule of mean ± σ, under which an outlier "
                          "pulls up the mean and widens σ, and so hides itself.",
                          flags_outside(set, mean - 2 * deviation, mean + 2 * deviation),
                          flags_outside(set, mean - 3 * deviation, mean + 3 * deviation)),
                    CAUSE(NULL, "There is a low fence too.", flags_outside(set, -INFINITY, high)),
                    CAUSE(NULL, "A value exactly on a fence is not an outlier.",
                          flags_outside(set, low, nextafter(high, 0)),
                          flags_outside(set, nextafter(low, INFINITY), nextafter(high, 0))));
    diagnosis_note(diagnosis, wrong_flags(set));
}

static bool is_noisy(double iqr, double median, uint64_t outliers, size_t count)
{
    return iqr * 100 > median * NOISY_IQR_PERCENT || outliers * 100 > count * NOISY_OUTLIER_PERCENT;
}

/* On the fixed sets, which lie near the limits, noisy may follow the student's own figures, so that
 * a wrong figure is paid for only once. Constant figures would pass that. The drawn sets are far
 * from the limits, and there it must be right. */
static void judge_noisy(struct judge *judge, const struct set *set, bool is_drawn)
{
    bool given = set->given->noisy != 0,
         wide = is_noisy(set->right.iqr, set->median, 0, set->count);
    if (given == is_noisy(set->right.iqr, set->median, set->right.outlier_count, set->count))
        return;
    bool follows =
        given == is_noisy(set->given->iqr, set->given->median, set->given->outliers, set->count);
    if (follows && (!is_drawn || judge_waits_on(judge, "noisy", "iqr outliers summary")))
        return;
    const char *mistake = wide ? "wide_missed" : "spiky_missed";
    judge_fail(judge, "noisy", given ? "false_alarm" : mistake,
               "For %s, iqr is %.3g%% of the median and the outliers are %zu of %zu, so noisy "
               "should be %s. Either share is enough, when it is over 10%%.",
               set->shown.text, set->right.iqr * 100 / set->median, set->right.outlier_count,
               set->count, given ? "false" : "true");
}

static struct long_phrase name_set(const struct trial *trial, uint32_t step)
{
    const struct question *set = &TRIAL_CASE(trial, struct question, step);
    return finding_phrase("for %s", AS_LIST(set->values, set->count));
}

static void judge_sets(struct judge *judge)
{
    SCOPED struct question *questions = memory_new(SET_COUNT, sizeof *questions);
    for (size_t i = 0; i < SET_COUNT; i++)
        questions[i].count = i < FIXED_SETS
                                 ? write_fixed(judge_random(judge), i, questions[i].values)
                                 : write_drawn(judge_source_random(judge), i, questions[i].values);
    const struct run *run = judge_run(
        judge, &(struct trial){TRIAL_INPUTS(questions, SET_COUNT), .name_step = name_set});
    if (!run)
        return;
    const struct answer *answers = RUN_OUTPUTS(run, struct answer, SET_COUNT);
    struct diagnosis summary = {0}, iqr = {0}, flags = {0};
    for (size_t i = 0; i < SET_COUNT; i++) {
        size_t count = questions[i].count;
        const double *values = questions[i].values;
        struct set set = {.values = values,

                          .count = count,
                          .median = bl_median(values, count),
                          .p95 = bl_percentile(values, count, 95),
                          .right = bl_spread_of(values, count),
                          .given = &answers[i],
                          .shown = numbers_list(values, count)};
        finding_judge_input(judge, "summary", set.given->changed_input, "describe()",
                            finding_phrase("the array %s", set.shown.text).text);
        weigh_summary(&summary, &set);
        weigh_iqr(&iqr, &set);
        weigh_flags(&flags, &set);
        if (!flags.evidence.mistake && set.given->outliers != set.right.outlier_count)
            judge_fail(judge, "outliers", "miscounted",
                       "For %s you flagged %zu, but outliers is %s.", set.shown.text,
                       set.right.outlier_count, AS_COUNT(set.given->outliers));
        if (i + 1 >= ORDINARY_SETS) {
            diagnosis_judge(judge, "summary", &summary);
            diagnosis_judge(judge, "iqr", &iqr);
            /* The fences stand on the quartiles, so wrong flags may be no second mistake. */
            diagnosis_judge_after(judge, "outliers", &flags, "iqr");
        }
        judge_noisy(judge, &set, i >= FIXED_SETS);
    }
}

const struct grading grading = {
    .functions = {"describe"},
    .checks = {{"summary", .points = 30, .pass = "the median and p95 are of all the values"},
               {"iqr", .points = 20, .pass = "iqr is the width of the middle half"},
               {"outliers", .points = 30,
                .pass = "values beyond either fence were flagged, and no others"},
               {"noisy", .points = 20, .pass = "wide sets and spiky sets were called noisy"}},
    .judge = judge_sets,
};
