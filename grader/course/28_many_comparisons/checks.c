/* Exercise 28: each function on each suite, against the right answer and the usual wrong ones. */
#include "grader/checks/exercise.h"
#include "grader/checks/rounds.h"
#include "harness/statistics/holm.h"
#include "protocol.h"

static_assert(NOT_SHOWN == 0 && FASTER == 1 && SLOWER == 2, "as rounds_verdict counts them");

/* The suites of exercise 28. A value lies on a limit only where every way of working it out is
 * exact, so rounding never decides a verdict. */

static void write_fixed(struct bl_random *random, struct suite *suites)
{
    /* The speed-ups end at a 0. */
    static const struct {
        double min_effect, speedups[6], p[5];
    } given[] = {
        {.min_effect = 0.02, .speedups = {2, 0.5}, .p = {0.01, 0.011}},
        {.min_effect = 0.02, .speedups = {1.3, 1.2, 0.7, 0.9}, .p = {0.01, 0.04, 0.03, 0.005}},
        {.min_effect = 0.05, .speedups = {1.1}, .p = {0.04}},
        {.min_effect = 0.02, .speedups = {1.5, 0.8, 1.1}, .p = {0.9, 0.6, 0.6}},
        {.min_effect = 0.25,
         .speedups = {1.01, 0.99, 1.26, 0.78, 0.82},
         .p = {1e-4, 1e-4, 1e-4, 1e-4, 1e-4}},
        {.min_effect = 0.02, .speedups = {1.5}, .p = {SIGNIFICANCE}},
        {.min_effect = 1, .speedups = {2, 0.5}, .p = {1e-4, 1e-4}},
    };
    for (size_t s = 0; s < COUNT_OF(given); s++) {
        suites[s].min_effect = given[s].min_effect;
        for (size_t i = 0; given[s].speedups[i] != 0; i++)
            suites[s].cases[suites[s].count++] =
                (struct comparison){given[s].speedups[i], given[s].p[i]};
    }
    for (size_t s = COUNT_OF(given); s < FIXED_SUITES; s++) {
        bool is_huge = s == FIXED_SUITES - 1; /* so that the product is too large for a double */
        suites[s] = (struct suite){.count = is_huge ? MAX_CASES : 40, .min_effect = 0.02};
        for (size_t i = 0; i < suites[s].count; i++) {
            suites[s].cases[i].speedup = is_huge ? bl_random_between(random, 100, 1000)
                                                 : bl_random_between(random, 0.9, 1.1);
            suites[s].cases[i].p = pow(10, -bl_random_between(random, 0, 6));
        }
    }
}

/* The first has so many large losses that their product is too small for a double. */
static void write_drawn(struct bl_random *random, bool is_first, struct suite *suite)
{
    suite->count = is_first ? drawing_whole(random, MAX_CASES / 2, MAX_CASES)
                            : drawing_size(random, 8, MAX_CASES / 4);
    suite->min_effect = (double)drawing_size(random, 1, 60) / 100;
    for (size_t i = 0; i < suite->count; i++) {
        /* Each effect is at least a tenth of the minimum away from it. */
        double share = bl_random_below(random, 2) ? bl_random_between(random, 0, 0.9)
                                                  : bl_random_between(random, 1.1, 5);
        double slowdown =
            is_first ? bl_random_between(random, 100, 1000) : 1 + suite->min_effect * share;
        suite->cases[i].speedup = is_first || bl_random_below(random, 2) ? 1 / slowdown : slowdown;
        suite->cases[i].p = ldexp(bl_random_between(random, 0.5, 1), -(int)(i % 20));
    }
    bl_random_shuffle(random, suite->cases, suite->count, sizeof *suite->cases);
}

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
            CAUSE("no_correction",
                  "Nothing was corrected. Of 20 cases that have not changed, one will be under "
                  "0.05 by chance.",
                  given[i] == p),
            CAUSE("bonferroni",
                  "All were multiplied by n. That is safe, but misses real changes that Holm's "
                  "falling multipliers find.",
                  numbers_agree(given[i], fmin(1, p * (double)n))),
            CAUSE("no_running_maximum",
                  "Weaker evidence has overtaken stronger. Carry the largest value so far along "
                  "the sorted order.",
                  equal > 1 || numbers_agree(given[i], fmin(1, p * (double)(larger + 1)))),
            CAUSE("left_sorted",
                  "Those are the right values, in sorted order. Each belongs at its own case's "
                  "index.",
                  numbers_agree(given[i], sorted[i])),
            CAUSE("left_unset", left_unset, given[i] == UNSET_P),
            CAUSE("over_one", "None may be more than 1.",
                  given[i] != UNSET_P && numbers_agree(fmin(given[i], 1), columns->adjusted[i])));
        if (!numbers_agree(given[i], columns->adjusted[i]))
            diagnosis_wrong(
                diagnosis, "wrong_value",
                "For %s, adjusted[%zu] should be %s, but you gave %s. All are %s, and yours %s.",
                numbers_list(columns->p, n).text, i, numbers_show(columns->adjusted[i]).text,
                numbers_show(given[i]).text, numbers_list(columns->adjusted, n).text,
                numbers_list(given, n).text);
    }
}

static void weigh_verdicts(struct diagnosis *diagnosis, const struct suite *suite,
                           const double *adjusted, const unsigned *verdicts)
{

    double least = 1 + suite->min_effect, over = nextafter(least, INFINITY);
    for (size_t i = 0; i < suite->count; i++) {
        double speedup = suite->cases[i].speedup;
        bool significant = adjusted[i] < SIGNIFICANCE;
        unsigned given = verdicts[i], right = rounds_verdict(significant, speedup, least, least);
        DIAGNOSIS_WEIGH(
            diagnosis,
            CAUSE("uncorrected",
                  "Your verdicts follow each case's own p. Judge by the adjusted one.",
                  given == rounds_verdict(suite->cases[i].p < SIGNIFICANCE, speedup, least, least)),
            CAUSE("too_small",
                  "Your verdicts ignore the minimum effect. A change can be certain and still too "
                  "small to matter.",
                  given == rounds_verdict(significant, speedup, 1, 1)),
            CAUSE("loss_hidden", "No loss is ever reported. Losses go by the same rule as wins.",
                  given == rounds_verdict(significant, speedup, least, INFINITY)),
            CAUSE("loss_understated",
                  "Your losses need a speed-up under 1 - min_effect. The slower version takes 1 / "
                  "speedup times as long.",
                  given == rounds_verdict(significant, speedup, least,
                                          1 / fmax(1 - suite->min_effect, 0))),
            CAUSE("on_the_limit",
                  "p must be under its limit, while the effect need only reach its own.",
                  given == rounds_verdict(adjusted[i] <= SIGNIFICANCE, speedup, least, least),
                  given == rounds_verdict(significant, speedup, least, over),
                  given == rounds_verdict(significant, speedup, over, over)));
        if (given != right)
            diagnosis_wrong(diagnosis, "wrong_verdict",
                            "A case with a speed-up of %.3g and a p of %.3g (%.3g adjusted), with "
                            "a minimum effect of %g%%, should be %s, but you gave %s.",
                            speedup, suite->cases[i].p, adjusted[i], suite->min_effect * 100,
                            rounds_verdict_name(right), rounds_verdict_name(given));
    }
}

static void weigh_overall(struct diagnosis *diagnosis, const struct columns *columns, double given)
{
    double wins[MAX_CASES], product = 1;
    size_t n = columns->count, win_count = 0;
    for (size_t i = 0; i < n; i++) {
        product *= columns->speedups[i];
        if (columns->speedups[i] > 1)
            wins[win_count++] = columns->speedups[i];
    }
    DIAGNOSIS_WEIGH(
        diagnosis,
        CAUSE("mean_of_ratios",
              "That is the plain mean, by which each version can be faster than the other.",
              numbers_agree(given, bl_mean(columns->speedups, n))),
        CAUSE("winners_only", "Only the wins were counted. Every case counts.",
              numbers_agree(given, bl_mean(wins, win_count)),
              numbers_agree(given, bl_geometric_mean(wins, win_count))),
        CAUSE(
            "product_overflows",
            "The product of so many speed-ups does not fit in a double. Average their logarithms.",
            numbers_agree(given, pow(product, 1 / (double)n))));
    double right = bl_geometric_mean(columns->speedups, n);
    if (!numbers_within(given, right, 1e-9))
        diagnosis_wrong(diagnosis, "wrong_value",
                        "The geometric mean of %s is %s, but you gave %s.",
                        numbers_list(columns->speedups, n).text, numbers_show(right).text,
                        numbers_show(given).text);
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
        if (s + 1 >= ORDINARY_SUITES) {
            wrong_by_right = finding_first(wrong_by_right, diagnosis_finding(&by_right));
            wrong_by_own = finding_first(wrong_by_own, diagnosis_finding(&by_own));
        }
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
            diagnosis_judge(judge, "holm", &adjustment);
            diagnosis_judge(judge, "geometric_mean", &overall);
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
    write_fixed(judge_random(judge), suites);
    for (size_t s = FIXED_SUITES; s < SUITE_COUNT; s++)
        write_drawn(judge_source_random(judge), s == FIXED_SUITES, &suites[s]);
    struct trial trial = {.function = "holm()",
                          .checks = "holm verdicts geometric_mean",
                          TRIAL_INPUTS(suites, SUITE_COUNT)};
    const struct run *run = judge_try(judge, &trial);
    if (run->delivered) {
        judge_answers(judge, suites, RUN_OUTPUTS(run, struct answer, SUITE_COUNT));
    } else {
        trial.function = function_names[run->progress % FUNCTION_COUNT];
        size_t count = suites[run->progress / FUNCTION_COUNT % SUITE_COUNT].count;
        judge_lose(judge, &trial, finding_phrase("with n = %zu", count).text);
    }
    free(suites);
}

const struct grading grading = {
    .functions = {"holm", "judge_suite", "overall_speedup"},
    .checks = {{"holm", .points = 40, .pass = "every p was adjusted for the size of the suite"},
               {"verdicts", .points = 35,
                .pass = "a verdict needed both evidence and size, for losses too"},
               {"geometric_mean", .points = 25,
                .pass = "the overall figure is the geometric mean of every case"}},
    .judge = judge_suites,
};
