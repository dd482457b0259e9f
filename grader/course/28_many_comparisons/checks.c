/* Exercise 28: each function on each suite, against the right answer and the usual wrong ones. */
#include "checks.h"

#include "harness/statistics/holm.h"

static const char *const function_names[FUNCTION_COUNT] = {
    [HOLM] = "holm()", [JUDGE_SUITE] = "judge_suite()", [OVERALL_SPEEDUP] = "overall_speedup()"};

struct columns {
    size_t count;
    double p[MAX_CASES], speedups[MAX_CASES], adjusted[MAX_CASES];
};

static void fill_columns(const struct suite *suite, struct columns *columns)
{
    columns->count = suite->count;
    for (size_t i = 0; i < suite->count; i++) {
        columns->p[i] = suite->cases[i].p;
        columns->speedups[i] = suite->cases[i].speedup;
    }
    if (!bl_holm(columns->p, suite->count, columns->adjusted))
        abort();
}

static const char left_unset[] = "That is what the array held before the call.";

static void weigh_holm(struct diagnosis *diagnosis, const struct columns *columns,
                       const double *given)
{
    size_t n = columns->count;
    double sorted[MAX_CASES];
    bl_sort(memcpy(sorted, columns->adjusted, n * sizeof *sorted), n);
    for (size_t i = 0; i < n; i++) {
        double p = columns->p[i];
        size_t larger = 0, equal = 0;
        for (size_t k = 0; k < n; k++) {
            larger += columns->p[k] > p;
            equal += columns->p[k] == p;
        }
        DIAGNOSIS_WEIGH(
            diagnosis,
            {.mistake = "no_correction",
             .fits = given[i] == p,
             .explanation = "Nothing was corrected. Of 20 cases that have not changed, one will be "
                            "under 0.05 by chance."},
            {.mistake = "bonferroni",
             .fits = numbers_agree(given[i], fmin(1, p * (double)n)),
             .explanation = "All were multiplied by n. That is safe, but misses real changes that "
                            "Holm's falling multipliers find."},
            {.mistake = "no_running_maximum",
             .fits = equal > 1 || numbers_agree(given[i], fmin(1, p * (double)(larger + 1))),
             .explanation = "Weaker evidence has overtaken stronger. Carry the largest value so "
                            "far along the sorted order."},
            {.mistake = "left_sorted",
             .fits = numbers_agree(given[i], sorted[i]),
             .explanation = "Those are the right values, in sorted order. Each belongs at its own "
                            "case's index."},
            {.mistake = "left_unset", .fits = given[i] == UNSET_P, .explanation = left_unset},
            {.mistake = "over_one",
             .fits = given[i] != UNSET_P && numbers_agree(fmin(given[i], 1), columns->adjusted[i]),
             .explanation = "None may be more than 1."});
        if (!numbers_agree(given[i], columns->adjusted[i]))
            diagnosis_note(diagnosis, finding_of("wrong_value",
                                                 "For %s, adjusted[%zu] should be %s, but you gave "
                                                 "%s. All are %s, and yours %s.",
                                                 numbers_list(columns->p, n).text, i,
                                                 numbers_show(columns->adjusted[i]).text,
                                                 numbers_show(given[i]).text,
                                                 numbers_list(columns->adjusted, n).text,
                                                 numbers_list(given, n).text));
    }
}

static int verdict_of(bool significant, double speedup, double least_win, double least_loss)
{
    return !significant                ? NOT_SHOWN
           : speedup >= least_win      ? FASTER
           : 1 / speedup >= least_loss ? SLOWER
                                       : NOT_SHOWN;
}

static void weigh_verdicts(struct diagnosis *diagnosis, const struct suite *suite,
                           const double *adjusted, const int *verdicts)
{
    static const char *const names[] = {"NOT_SHOWN", "FASTER", "SLOWER"};
    static const char limits[] =
        "p must be under its limit, while the effect need only reach its own.";
    double least = 1 + suite->min_effect, over = nextafter(least, INFINITY);
    for (size_t i = 0; i < suite->count; i++) {
        double speedup = suite->cases[i].speedup;
        bool significant = adjusted[i] < SIGNIFICANCE;
        int given = verdicts[i], right = verdict_of(significant, speedup, least, least);
        DIAGNOSIS_WEIGH(
            diagnosis,
            {.mistake = "uncorrected",
             .fits = given == verdict_of(suite->cases[i].p < SIGNIFICANCE, speedup, least, least),
             .explanation = "Your verdicts follow each case's own p. Judge by the adjusted one."},
            {.mistake = "too_small",
             .fits = given == verdict_of(significant, speedup, 1, 1),
             .explanation = "Your verdicts ignore the minimum effect. A change can be certain and "
                            "still too small to matter."},
            {.mistake = "loss_hidden",
             .fits = given == verdict_of(significant, speedup, least, INFINITY),
             .explanation = "No loss is ever reported. Losses go by the same rule as wins."},
            {.mistake = "loss_understated",
             .fits = given ==
                     verdict_of(significant, speedup, least, 1 / fmax(1 - suite->min_effect, 0)),
             .explanation = "Your losses need a speed-up under 1 - min_effect. The slower version "
                            "takes 1 / speedup times as long."},
            {.mistake = "on_the_limit",
             .fits = given == verdict_of(adjusted[i] <= SIGNIFICANCE, speedup, least, least),
             .explanation = limits},
            {.mistake = "on_the_limit",
             .fits = given == verdict_of(significant, speedup, least, over),
             .explanation = limits},
            {.mistake = "on_the_limit",
             .fits = given == verdict_of(significant, speedup, over, over),
             .explanation = limits});
        if (given != right)
            diagnosis_note(
                diagnosis,
                finding_of("wrong_verdict",
                           "A case with a speed-up of %.3g and a p of %.3g (%.3g adjusted), with a "
                           "minimum effect of %g%%, should be %s, but you gave %s.",
                           speedup, suite->cases[i].p, adjusted[i], suite->min_effect * 100,
                           names[right],
                           given >= 0 && given <= SLOWER ? names[given] : "no verdict"));
    }
}

static void weigh_overall(struct diagnosis *diagnosis, const struct columns *columns, double given)
{
    static const char winners[] = "Only the wins were counted. Every case counts.";
    double wins[MAX_CASES], product = 1;
    size_t n = columns->count, win_count = 0;
    for (size_t i = 0; i < n; i++) {
        product *= columns->speedups[i];
        if (columns->speedups[i] > 1)
            wins[win_count++] = columns->speedups[i];
    }
    DIAGNOSIS_WEIGH(
        diagnosis,
        {.mistake = "mean_of_ratios",
         .fits = numbers_agree(given, bl_mean(columns->speedups, n)),
         .explanation =
             "That is the plain mean, by which each version can be faster than the other."},
        {.mistake = "winners_only",
         .fits = numbers_agree(given, bl_mean(wins, win_count)),
         .explanation = winners},
        {.mistake = "winners_only",
         .fits = numbers_agree(given, bl_geometric_mean(wins, win_count)),
         .explanation = winners},
        {.mistake = "product_overflows",
         .fits = numbers_agree(given, pow(product, 1 / (double)n)),
         .explanation = "The product of so many speed-ups does not fit in a double. Average their "
                        "logarithms."});
    double right = bl_geometric_mean(columns->speedups, n);
    if (!numbers_within(given, right, 1e-9))
        diagnosis_note(diagnosis,
                       finding_of("wrong_value", "The geometric mean of %s is %s, but you gave %s.",
                                  numbers_list(columns->speedups, n).text, numbers_show(right).text,
                                  numbers_show(given).text));
}

/* Verdicts that follow from the student's own adjustment are no second mistake, but only if that
 * is wrong in a known way. Otherwise, adjusting every p to 1 would excuse them all. */
static void judge_verdicts(struct judge *judge, const struct suite *suites,
                           const struct answer *answers, const struct columns *columns,
                           bool holm_is_explained)
{
    struct diagnosis by_right = {0}, by_own = {0};
    struct finding wrong_by_right = NO_FINDING, wrong_by_own = NO_FINDING;
    for (size_t s = 0; s < SUITE_COUNT; s++) {
        weigh_verdicts(&by_right, &suites[s], columns[s].adjusted, answers[s].verdicts);
        weigh_verdicts(&by_own, &suites[s], answers[s].adjusted, answers[s].verdicts);
        if (s + 1 >= ORDINARY_SUITES && !wrong_by_right.mistake)
            wrong_by_right = diagnosis_finding(&by_right);
        if (s + 1 >= ORDINARY_SUITES && !wrong_by_own.mistake)
            wrong_by_own = diagnosis_finding(&by_own);
    }
    if (wrong_by_right.mistake && holm_is_explained)
        finding_judge(judge, "verdicts", wrong_by_own);
    else
        finding_judge_after(judge, "verdicts", wrong_by_right, "holm");
}

static void judge_answers(struct judge *judge, const struct suite *suites,
                          const struct answer *answers)
{
    static const char *const ids[FUNCTION_COUNT] = {
        [HOLM] = "holm", [JUDGE_SUITE] = "verdicts", [OVERALL_SPEEDUP] = "geometric_mean"};
    struct columns *columns = memory_new(SUITE_COUNT, sizeof *columns);
    struct diagnosis adjustment = {0}, overall = {0};
    for (size_t s = 0; s < SUITE_COUNT; s++) {
        fill_columns(&suites[s], &columns[s]);
        weigh_holm(&adjustment, &columns[s], answers[s].adjusted);
        weigh_overall(&overall, &columns[s], answers[s].overall);
        if (s + 1 >= ORDINARY_SUITES) {
            finding_judge(judge, "holm", diagnosis_finding(&adjustment));
            finding_judge(judge, "geometric_mean", diagnosis_finding(&overall));
        }
    }
    /* A value that was left unset says nothing of the one that judge_suite worked with. */
    const char *cause = adjustment.cause.explanation;
    judge_verdicts(judge, suites, answers, columns,
                   adjustment.evidence.mistake && cause && cause != left_unset);
    free(columns);
    for (size_t s = 0; s < SUITE_COUNT; s++)
        for (size_t f = 0; f < FUNCTION_COUNT; f++)
            finding_judge(
                judge, ids[f],
                finding_input_changed(answers[s].changed_input[f], function_names[f], "its input"));
}

static void judge_suites(struct judge *judge)
{
    struct suite *suites = memory_new(SUITE_COUNT, sizeof *suites);
    draw_suites(judge, suites);
    struct trial trial = {.function = "One of your functions",
                          .checks = "holm verdicts geometric_mean",
                          .input = suites,
                          .input_size = SUITE_COUNT * sizeof *suites};
    const struct run *run = judge_try(judge, &trial);
    if (run->delivered) {
        judge_answers(judge, suites, RUN_OUTPUTS(run, struct answer, SUITE_COUNT));
    } else {
        trial.function = function_names[run->progress % FUNCTION_COUNT];
        judge_lose(judge, &trial,
                   finding_phrase("with n = %zu",
                                  suites[run->progress / FUNCTION_COUNT % SUITE_COUNT].count)
                       .text);
    }
    free(suites);
    judge_pass(judge, "holm", "every p was adjusted for the size of the suite");
    judge_pass(judge, "verdicts", "a verdict needed both evidence and size, for losses too");
    judge_pass(judge, "geometric_mean", "the overall figure is the geometric mean of every case");
}

const struct grading grading = {
    .functions = {"holm", "judge_suite", "overall_speedup"},
    .checks = {{"holm", .points = 40},
               {"verdicts", .points = 35},
               {"geometric_mean", .points = 25}},
    .judge = judge_suites,
};
