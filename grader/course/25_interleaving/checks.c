/* Exercise 25. The order of the measurements, and then the ratio on a drifting machine. */
#include "grader/checks/exercise.h"
#include "grader/checks/rounds.h"
#include "protocol.h"

#include <assert.h>

static_assert(MAX_ROUNDS >= 20, "the first series has 20 rounds");

static struct finding pairs_broken(const struct round *rounds, size_t count)
{
    for (size_t due = 0; due < 2 * count; due += 2) {
        bool found = false;
        for (size_t i = 0; i < count; i++)
            for (size_t lead = 0; lead < 2; lead++)
                found |= rounds[i].old_ns == time_at(due + lead, 0) &&
                         rounds[i].new_ns == time_at(due + 1 - lead, 1);
        if (!found)
            return finding_of("pairs_broken",
                              "No entry of rounds holds the two results of round %zu, each in its "
                              "own field. When the order changes, the fields must not.",
                              due / 2 + 1);
    }
    return NO_FINDING;
}

static void judge_series(struct judge *judge, const struct run *run, unsigned index, size_t count)
{
    struct rounds rounds = rounds_read(run, index);
    if (!finding_judge(judge, "interleaved", rounds_miscounted(rounds, count)) ||
        !finding_judge(judge, "interleaved", rounds_unpaired(rounds))) {
        judge_fail(judge, "order", "not_yet", "This is tried once the versions take turns.");
        return;
    }
    finding_judge(judge, "interleaved",
                  pairs_broken(RUN_OUTPUTS(run, struct series, SERIES_COUNT)[index].rounds, count));
    finding_judge(judge, "order", rounds_lopsided(rounds));
}

static struct finding wrong_speedup(const struct series *series, double answer)
{
    double old_ns[MAX_ROUNDS], new_ns[MAX_ROUNDS], ratios[MAX_ROUNDS];
    size_t n = series->count;
    for (size_t i = 0; i < n; i++) {
        old_ns[i] = series->rounds[i].old_ns;
        new_ns[i] = series->rounds[i].new_ns;
        ratios[i] = old_ns[i] / new_ns[i];
    }
    double right = bl_median(ratios, n);
    if (numbers_agree(answer, right))
        return NO_FINDING;
    struct finding cause = finding_of("wrong_value", "Take the median of the rounds' ratios.");
    if (numbers_agree(answer, bl_median(old_ns, n) / bl_median(new_ns, n)) ||
        numbers_agree(answer, bl_mean(old_ns, n) / bl_mean(new_ns, n)))
        cause = finding_of("unpaired", "You summarised each version and then divided, which "
                                       "compares different moments. Divide within each round.");
    else if (numbers_agree(answer, bl_mean(ratios, n)))
        cause = finding_of("mean", "That is the mean ratio, which one disturbed round can move.");
    else if (numbers_agree(answer, 1 / right))
        cause = finding_of("upside_down", "That is new / old. Above 1 must mean faster.");
    return finding_of(cause.mistake,
                      "For old times %s and new times %s, the speed-up is %s, but you gave %s. %s",
                      numbers_list(old_ns, n).text, numbers_list(new_ns, n).text,
                      numbers_show(right).text, numbers_show(answer).text, cause.message);
}

static void judge_interleaving(struct judge *judge)
{
    struct series series[SERIES_COUNT] = {
        {.count = 20}, {.count = 1}, {.count = 2}, {.count = 7}, {.count = MAX_ROUNDS}};
    struct trial trial = {.function = "run_rounds()",
                          .checks = "interleaved order",
                          .entry = ENTRY_ROUNDS,
                          TRIAL_INPUT(series)};
    const struct run *run = judge_run(judge, &trial);
    for (unsigned i = 0; run && i < SERIES_COUNT; i++)
        judge_series(judge, run, i, series[i].count);

    struct bl_random *random = judge_random(judge);
    series[0] = (struct series){.count = 3,
                                .rounds = {{.old_ns = 100, .new_ns = 80},
                                           {.old_ns = 200, .new_ns = 220},
                                           {.old_ns = 600, .new_ns = 400}}};
    for (size_t s = 1; s < SERIES_COUNT; s++)
        for (size_t i = 0; i < series[s].count; i++)
            series[s].rounds[i] =
                (struct round){(double)(1000 + 50 * i + bl_random_below(random, 99)),
                               (double)(900 + 45 * i + bl_random_below(random, 99))};
    trial.function = "speedup()";
    trial.checks = "speedup";
    trial.entry = ENTRY_SPEEDUP;
    run = judge_run(judge, &trial);
    for (size_t i = 0; run && i < SERIES_COUNT; i++)
        finding_judge(
            judge, "speedup",
            wrong_speedup(&series[i], RUN_OUTPUTS(run, struct series, SERIES_COUNT)[i].speedup));
    judge_pass(judge, "interleaved", "every round measured both versions, and kept them together");
    judge_pass(judge, "order", "each version went first half the time");
    judge_pass(judge, "speedup", "the speed-up is the median of the rounds' own ratios");
}

const struct grading grading = {
    .functions = {"run_rounds", "speedup"},
    .checks = {{"interleaved", .points = 40}, {"order", .points = 25}, {"speedup", .points = 35}},
    .judge = judge_interleaving,
};
