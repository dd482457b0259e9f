/* Exercise 28: each function on each suite, against the right answer and the usual wrong ones. */
#include "grader/checks/exercise.h"
#include "grader/checks/rounds.h"
#include "harness/statistics/holm.h"
#include "protocol.h"

static_assert(NOT_SHOWN == 0 && FASTER == 1 && SLOWER == 2, "as rounds_verdict counts them");

/* The suites. A value lies on a limit only where every way of working it out is
 * exact, so rounding never decides a verdict. */

static const struct {
    double min_effect, speedups[6], p[5]; /* the speed-ups end at a 0 */
} given_suites[FIXED_SUITES] = {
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

/* The first two are as large as can be. One has so many large losses that their product is too
 * small for a double, and the other so many large wins that it is too large. */
static void write_drawn(struct bl_random *random, size_t index, struct suite *suite)
{
    bool is_huge = index < 2;
    suite->count = is_huge ? MAX_CASES : drawing_size(random, 8, MAX_CASES / 4);
    suite->min_effect = (double)drawing_size(random, 1, 60) / 100;
    for (size_t i = 0; i < suite->count; i++) {
        /* Each effect is at least a tenth of the minimum away from it. */
        double share = bl_random_below(random, 2) ? bl_random_between(random, 0, 0.9)
                                                  : bl_random_between(random, 1.1, 5);
        double factor =
            is_huge ? bl_random_between(random, 100, 1000) : 1 + suite->min_effect * share;
        bool is_loss = is_huge ? index == 0 : bl_random_below(random, 2) == 0;
        suite->speedups[i] = is_loss ? 1 / factor : factor;
        suite->p[i] = ldexp(bl_random_between(random, 0.5, 1), -(int)(i % 20));
    }
    bl_random_shuffle(random, suite->p, suite->count, sizeof *suite->p);
}

static const char *const function_names[FUNCTION_COUNT] = {
    [HOLM] = "holm()", [JUDGE_SUITE] = "judge_suite()", [OVERALL_SPEEDUP] = "overall_speedup()"};

static const char left_unset[] = "That is what the array held before the call.";

static void weigh_holm(struct diagnosis *diagnosis, const struct suite *suite, const double *given)
{
    size_t n = suite->count;
    double sorted[MAX_CASES];
    bl_sort(memcpy(sorted, suite->adjusted, n * sizeof *sorted), n);
    for (size_t i = 0; i < n; i++) {
        double p = suite->p[i];
        size_t larger = 0, equal = 0;
        for (size_t k = 0; k < n; k++) {
            larger += suite->p[k] > p;
            equal += suite->p[k] == p;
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
                  given[i] != UNSET_P && numbers_agree(fmin(given[i], 1), suite->adjusted[i])));
        if (!numbers_agree(given[i], suite->adjusted[i]))
            diagnosis_wrong(
                diagnosis, "wrong_value",
                "For %s, adjusted[%zu] should be %s, but you gave %s. All are %s, and yours %s.",
                AS_LIST(suite->p, n), i, AS_NUMBER(suite->adjusted[i]), AS_NUMBER(given[i]),
                AS_LIST(suite->adjusted, n), AS_LIST(given, n));
    }
}

static void weigh_verdicts(struct diagnosis *diagnosis, const struct suite *suite,
                           const double *adjusted, const unsigned *verdicts)
{

    double least = 1 + suite->min_effect, over = nextafter(least, INFINITY);
    for (size_t i = 0; i < suite->count; i++) {
        double speedup = suite->speedups[i];
        bool significant = adjusted[i] < SIGNIFICANCE;
        unsigned given = verdicts[i], right = rounds_verdict(significant, speedup, least, least);
        DIAGNOSIS_WEIGH(
            diagnosis,
            CAUSE("uncorrected",
                  "Your verdicts follow each case's own p. Judge by the adjusted one.",
                  given == rounds_verdict(suite->p[i] < SIGNIFICANCE, speedup, least, least)),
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
                            speedup, suite->p[i], adjusted[i], suite->min_effect * 100,
                            rounds_verdict_name(right), rounds_verdict_name(given));
    }
}

static void weigh_overall(struct diagnosis *diagnosis, const struct suite *suite, double given)
{
    double wins[MAX_CASES], product = 1;
    size_t n = suite->count, win_count = 0;
    for (size_t i = 0; i < n; i++) {
        product *= suite->speedups[i];
        if (suite->speedups[i] > 1)
            wins[win_count++] = suite->speedups[i];
    }
    DIAGNOSIS_WEIGH(
        diagnosis,
        CAUSE("mean_of_ratios",
              "That is the plain mean, by which each version can be faster than the other.",
              numbers_agree(given, bl_mean(suite->speedups, n))),
        CAUSE("winners_only", "Only the wins were counted. Every case counts.",
              numbers_agree(given, bl_mean(wins, win_count)),
              numbers_agree(given, bl_geometric_mean(wins, win_count))),
        CAUSE(
            "product_overflows",
            "The product of so many speed-ups does not fit in a double. Average their logarithms.",
            numbers_agree(given, pow(product, 1 / (double)n))));
    double right = bl_geometric_mean(suite->speedups, n);
    if (!numbers_within(given, right, 1e-9))
        diagnosis_wrong(diagnosis, "wrong_value",
                        "The geometric mean of %s is %s, but you gave %s.",
                        AS_LIST(suite->speedups, n), AS_NUMBER(right), AS_NUMBER(given));
}

/* Verdicts that follow from the student's own adjustment are no second mistake, but only if that
 * is wrong in a known way. Otherwise, adjusting every p to 1 would excuse them all. */
static void judge_verdicts(struct judge *judge, const struct suite *suites,
                           const struct answer *answers, bool holm_is_explained)
{
    struct diagnosis by_right = {0}, by_own = {0};
    struct finding wrong_by_right = NO_FINDING, wrong_by_own = NO_FINDING;
    for (size_t s = 0; s < SUITE_COUNT; s++) {
        weigh_verdicts(&by_right, &suites[s], suites[s].adjusted, answers[s].verdicts);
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

static void judge_suites(struct judge *judge)
{
    SCOPED struct suite *suites = memory_new(SUITE_COUNT, sizeof *suites);
    for (size_t s = 0; s < FIXED_SUITES; s++) {
        suites[s].min_effect = given_suites[s].min_effect;
        suites[s].count = numbers_copy_until_zero(suites[s].speedups, given_suites[s].speedups);
        memcpy(suites[s].p, given_suites[s].p, sizeof given_suites[s].p);
    }
    for (size_t s = FIXED_SUITES; s < SUITE_COUNT; s++)
        write_drawn(judge_source_random(judge), s - FIXED_SUITES, &suites[s]);
    struct trial trial = {.function = "holm()",
                          .checks = "holm verdicts geometric_mean",
                          TRIAL_INPUTS(suites, SUITE_COUNT)};
    const struct run *run = judge_try(judge, &trial);
    if (!run->delivered) {
        trial.function = function_names[run->progress % FUNCTION_COUNT];
        size_t count = suites[run->progress / FUNCTION_COUNT % SUITE_COUNT].count;
        judge_lose(judge, &trial, finding_phrase("with n = %zu", count).text);
        return;
    }
    const struct answer *answers = RUN_OUTPUTS(run, struct answer, SUITE_COUNT);
    static const char *const ids[FUNCTION_COUNT] = {
        [HOLM] = "holm", [JUDGE_SUITE] = "verdicts", [OVERALL_SPEEDUP] = "geometric_mean"};

    struct diagnosis adjustment = {0}, overall = {0};
    for (size_t s = 0; s < SUITE_COUNT; s++) {
        if (!bl_holm(suites[s].p, suites[s].count, suites[s].adjusted))
            memory_exhausted();
        weigh_holm(&adjustment, &suites[s], answers[s].adjusted);
        weigh_overall(&overall, &suites[s], answers[s].overall);
        if (s + 1 >= ORDINARY_SUITES) {
            diagnosis_judge(judge, "holm", &adjustment);
            diagnosis_judge(judge, "geometric_mean", &overall);
        }
    }
    /* A value that was left unset says nothing of the one that judge_suite worked with. */
    const char *cause = adjustment.cause.explanation;
    judge_verdicts(judge, suites, answers,
                   adjustment.evidence.mistake && cause && cause != left_unset);
    for (size_t s = 0; s < SUITE_COUNT; s++)
        for (size_t f = 0; f < FUNCTION_COUNT; f++)
            finding_judge_input(judge, ids[f], answers[s].changed_input[f], function_names[f],
                                "its input");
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
