/* Exercise 28. A value lies on a limit only where every way of working it out is exact, so rounding
 * never decides a verdict. */
#include "grader/checks/exercise.h"
#include "harness/holm.h"
#include "protocol.h"

struct columns {
    size_t count;
    double p[MAX_CASES], speedups[MAX_CASES], adjusted[MAX_CASES];
};

static void draw_suites(struct bl_random *random, struct suite *suites)
{
    suites[0] = (struct suite){.count = 2,
                               .min_effect = 0.02,
                               .cases = {{.speedup = 2, .p = 0.01}, {.speedup = 0.5, .p = 0.011}}};
    suites[1] = (struct suite){.count = 4,
                               .min_effect = 0.02,
                               .cases = {{.speedup = 1.3, .p = 0.01},
                                         {.speedup = 1.2, .p = 0.04},
                                         {.speedup = 0.7, .p = 0.03},
                                         {.speedup = 0.9, .p = 0.005}}};
    suites[2] =
        (struct suite){.count = 1, .min_effect = 0.05, .cases = {{.speedup = 1.1, .p = 0.04}}};
    suites[3] = (struct suite){.count = 3,
                               .min_effect = 0.02,
                               .cases = {{.speedup = 1.5, .p = 0.9},
                                         {.speedup = 0.8, .p = 0.6},
                                         {.speedup = 1.1, .p = 0.6}}};
    suites[4] = (struct suite){.count = 5,
                               .min_effect = 0.25,
                               .cases = {{.speedup = 1.01, .p = 1e-4},
                                         {.speedup = 0.99, .p = 1e-4},
                                         {.speedup = 1.26, .p = 1e-4},
                                         {.speedup = 0.78, .p = 1e-4},
                                         {.speedup = 0.82, .p = 1e-4}}};
    suites[5] = (struct suite){
        .count = 1, .min_effect = 0.02, .cases = {{.speedup = 1.5, .p = SIGNIFICANCE}}};
    suites[6] = (struct suite){.count = 2,
                               .min_effect = 1,
                               .cases = {{.speedup = 2, .p = 1e-4}, {.speedup = 0.5, .p = 1e-4}}};
    for (size_t s = 7; s < SUITE_COUNT; s++) {
        suites[s] = (struct suite){.count = s == 7 ? 40 : MAX_CASES, .min_effect = 0.02};
        for (size_t i = 0; i < suites[s].count; i++)
            suites[s].cases[i] = (struct comparison){s == 7 ? bl_random_between(random, 0.9, 1.1)
                                                            : bl_random_between(random, 100, 1000),
                                                     pow(10, -bl_random_between(random, 0, 6))};
    }
}

static struct finding wrong_adjustment(const struct columns *columns, const double *given)
{
    size_t n = columns->count, wrong = 0, raw = 0, times_n = 0, no_maximum = 0;
    for (size_t i = 0; i < n; i++) {
        size_t smaller = 0;
        for (size_t k = 0; k < n; k++)
            smaller += columns->p[k] < columns->p[i];
        wrong += !numbers_agree(given[i], columns->adjusted[i]);
        raw += given[i] == columns->p[i];
        times_n += numbers_agree(given[i], fmin(1, columns->p[i] * (double)n));
        no_maximum += numbers_agree(given[i], fmin(1, columns->p[i] * (double)(n - smaller)));
    }
    if (wrong == 0)
        return NO_FINDING;
    struct finding cause =
        finding_of("wrong_value", "Keep each with its own case, and none over 1.");
    if (raw == n)
        cause = finding_of("no_correction", "Nothing was corrected. Of 20 cases that have not "
                                            "changed, one will be under 0.05 by chance.");
    else if (times_n == n)
        cause = finding_of("bonferroni", "All were multiplied by n. That is safe, but misses real "
                                         "changes that Holm's falling multipliers find.");
    else if (no_maximum == n)
        cause =
            finding_of("no_running_maximum", "Weaker evidence has overtaken stronger. Carry "
                                             "the largest value so far along the sorted order.");
    return finding_of(cause.mistake, "%s adjust to %s, but you gave %s. %s",
                      numbers_list(columns->p, n).text, numbers_list(columns->adjusted, n).text,
                      numbers_list(given, n).text, cause.message);
}

static struct finding wrong_verdict(const struct suite *suite, size_t i, double adjusted, int given)
{
    static const char *const names[] = {"NOT_SHOWN", "FASTER", "SLOWER"};
    double speedup = suite->cases[i].speedup;
    bool large = fmax(speedup, 1 / speedup) >= 1 + suite->min_effect;
    int right = adjusted >= SIGNIFICANCE || !large ? NOT_SHOWN : speedup > 1 ? FASTER : SLOWER;
    if (given == right)
        return NO_FINDING;
    struct finding cause =
        finding_of("missed", "A shown change is reported, whichever way it goes.");
    if (adjusted == SIGNIFICANCE || fmax(speedup, 1 / speedup) == 1 + suite->min_effect)
        cause = finding_of("on_the_limit",
                           "p must be under its limit, while the effect need only reach its own.");
    else if (adjusted >= SIGNIFICANCE)
        cause = finding_of("uncorrected", "Judge by the adjusted p, not the case's own.");
    else if (!large)
        cause = finding_of("too_small", "A change can be certain and still too small to matter.");
    else if (right == SLOWER)
        cause = finding_of("loss_hidden", "Losses are reported by the same rule as wins: the "
                                          "slower version takes 1 / speedup times as long.");
    return finding_of(
        cause.mistake,
        "A case with a speed-up of %.3g and a p of %.3g (%.3g adjusted), with a minimum "
        "effect of %g%%, should be %s, but you gave %s. %s",
        speedup, suite->cases[i].p, adjusted, suite->min_effect * 100, names[right],
        given >= 0 && given <= SLOWER ? names[given] : "that", cause.message);
}

static struct finding wrong_overall(const struct columns *columns, double given)
{
    double right = bl_geometric_mean(columns->speedups, columns->count), wins[MAX_CASES];
    if (numbers_within(given, right, 1e-9))
        return NO_FINDING;
    size_t win_count = 0;
    for (size_t i = 0; i < columns->count; i++)
        if (columns->speedups[i] > 1)
            wins[win_count++] = columns->speedups[i];
    struct finding cause = finding_of("wrong_value", "Average the logarithms. A product of many "
                                                     "speed-ups need not fit in a double.");
    if (numbers_agree(given, bl_mean(columns->speedups, columns->count)))
        cause = finding_of("mean_of_ratios", "That is the plain mean, by which each version can "
                                             "be faster than the other.");
    else if (win_count > 0 && (numbers_agree(given, bl_mean(wins, win_count)) ||
                               numbers_agree(given, bl_geometric_mean(wins, win_count))))
        cause = finding_of("winners_only", "Only the wins were counted. Every case counts.");
    return finding_of(cause.mistake, "The geometric mean of %s is %.6g, but you gave %.6g. %s",
                      numbers_list(columns->speedups, columns->count).text, right, given,
                      cause.message);
}

static void judge_one(struct judge *judge, const struct suite *suite, const struct answer *answer)
{
    struct columns columns = {.count = suite->count};
    for (size_t i = 0; i < suite->count; i++) {
        columns.p[i] = suite->cases[i].p;
        columns.speedups[i] = suite->cases[i].speedup;
    }
    if (!bl_holm(columns.p, suite->count, columns.adjusted))
        abort();
    if (answer->changed_input)
        judge_fail(judge, "holm", "input_changed",
                   "The caller's values were changed. Sort a copy.");
    finding_judge(judge, "holm", wrong_adjustment(&columns, answer->adjusted));
    /* Verdicts that follow from the student's own adjustment are not a second mistake. */
    for (size_t i = 0; i < suite->count; i++) {
        struct finding finding = wrong_verdict(suite, i, columns.adjusted[i], answer->verdicts[i]);
        if (finding.mistake &&
            wrong_verdict(suite, i, answer->adjusted[i], answer->verdicts[i]).mistake)
            finding_judge(judge, "verdicts", finding);
    }
    finding_judge(judge, "geometric_mean", wrong_overall(&columns, answer->overall));
}

static void judge_suites(struct judge *judge)
{
    struct suite *suites = memory_new(SUITE_COUNT, sizeof *suites);
    draw_suites(judge_random(judge), suites);
    const struct run *run =
        judge_run(judge, &(struct trial){.function = "One of your functions",
                                         .checks = "holm verdicts geometric_mean",
                                         .input = suites,
                                         .input_size = SUITE_COUNT * sizeof *suites});
    for (size_t s = 0; run && s < SUITE_COUNT; s++)
        judge_one(judge, &suites[s], RUN_OUTPUTS(run, struct answer, SUITE_COUNT) + s);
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
