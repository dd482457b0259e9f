/* Exercise 25. The order of the measurements, and then the ratio on a drifting machine. */
#include "grader/checks/diagnosis.h"
#include "grader/checks/drawing.h"
#include "grader/checks/exercise.h"
#include "grader/checks/rounds.h"
#include "protocol.h"

#include <assert.h>

static_assert(MAX_ROUNDS >= 20, "the first series has 20 rounds");

static struct long_phrase name_series(const struct trial *trial, uint32_t step)
{
    const struct series *series = trial->input;
    return finding_phrase("with n = %zu", series[step % SERIES_COUNT].count);
}

static bool holds(const struct round *rounds, size_t count, double old_ns, double new_ns)
{
    for (size_t i = 0; i < count; i++)
        if (rounds[i].old_ns == old_ns && rounds[i].new_ns == new_ns)
            return true;
    return false;
}

/* The measurements are known to have come in pairs. */
static struct finding misstored(const struct run *run, unsigned index, const struct series *asked)
{
    const struct round *rounds = RUN_OUTPUTS(run, struct series, SERIES_COUNT)[index].rounds;
    size_t place = 0, count = asked->count;
    double ns[2] = {0};
    FOR_EACH_EVENT(event, run) {
        if (event->kind != EVENT_MARK || event->which != index)
            continue;
        unsigned side = event->value != 0;
        ns[side] = time_at(asked, place++, side);
        if (place % 2 != 0 || holds(rounds, count, ns[0], ns[1]))
            continue;
        struct round stored = rounds[place / 2 - 1];
        return finding_of(
            "pairs_broken",
            "With n = %zu, one round measured old = %s and new = %s, but no entry "
            "of rounds holds those. rounds[%zu] has old_ns = %s and new_ns = %s.%s",
            count, numbers_show(ns[0]).text, numbers_show(ns[1]).text, place / 2 - 1,
            numbers_show(stored.old_ns).text, numbers_show(stored.new_ns).text,
            holds(&stored, 1, ns[1], ns[0]) ? " When the order changes, the fields must not." : "");
    }
    if (!holds(&rounds[count], 1, 0, 0))
        return finding_of("past_the_end",
                          "With n = %zu, you wrote to rounds[%zu], which is past the end.", count,
                          count);
    return NO_FINDING;
}

static void judge_series(struct judge *judge, const struct run *run, unsigned index,
                         const struct series *asked)
{
    struct rounds rounds = rounds_read(run, index);
    if (!finding_judge(judge, "interleaved", rounds_miscounted(rounds, asked->count)) ||
        !finding_judge(judge, "interleaved", rounds_unpaired(rounds))) {
        judge_waits_on(judge, "order", "interleaved");
        return;
    }
    finding_judge(judge, "interleaved", misstored(run, index, asked));
    finding_judge(judge, "order", rounds_lopsided(rounds));
}

static void weigh_speedup(struct diagnosis *diagnosis, const struct series *series, double answer)
{
    static const char unpaired[] = "You summarised each version and then divided, which compares "
                                   "different moments. Divide within each round.";
    static const char one_middle[] = "That is one of the two middle ratios. Take their mean.";
    double old_ns[MAX_ROUNDS], new_ns[MAX_ROUNDS], ratios[MAX_ROUNDS] = {0}, inverses[MAX_ROUNDS];
    size_t n = series->count;
    for (size_t i = 0; i < n; i++) {
        old_ns[i] = series->rounds[i].old_ns;
        new_ns[i] = series->rounds[i].new_ns;
        ratios[i] = old_ns[i] / new_ns[i];
        inverses[i] = new_ns[i] / old_ns[i];
    }
    double right = bl_median(ratios, n), unsorted = (ratios[(n - 1) / 2] + ratios[n / 2]) / 2;
    /* The nearest rank of 50% is the lower middle, and the same of the inverses the upper. */
    double lower = bl_percentile(ratios, n, 50), upper = 1 / bl_percentile(inverses, n, 50);
    DIAGNOSIS_WEIGH(
        diagnosis,
        {.mistake = "unpaired",
         .fits = numbers_agree(answer, bl_median(old_ns, n) / bl_median(new_ns, n)),
         .explanation = unpaired},
        {.mistake = "unpaired",
         .fits = numbers_agree(answer, bl_mean(old_ns, n) / bl_mean(new_ns, n)),
         .explanation = unpaired},
        {.mistake = "mean",
         .fits = numbers_agree(answer, bl_mean(ratios, n)),
         .explanation = "That is the mean ratio, which one disturbed round can move."},
        {.mistake = "upside_down",
         .fits = numbers_agree(answer, bl_median(inverses, n)),
         .explanation = "That is new / old. Above 1 must mean faster."},
        {.mistake = "one_middle", .fits = numbers_agree(answer, lower), .explanation = one_middle},
        {.mistake = "one_middle", .fits = numbers_agree(answer, upper), .explanation = one_middle},
        {.mistake = "unsorted",
         .fits = numbers_agree(answer, unsorted),
         .explanation =
             "That is the middle of the ratios in the order given, so they were not sorted."});
    if (!numbers_agree(answer, right))
        diagnosis_note(diagnosis,
                       finding_of("wrong_value",
                                  "For old times %s and new times %s, the ratios are %s and the "
                                  "speed-up is %s, but you gave %s.",
                                  numbers_list(old_ns, n).text, numbers_list(new_ns, n).text,
                                  numbers_list(ratios, n).text, numbers_show(right).text,
                                  numbers_show(answer).text));
}

static void fill_times(struct judge *judge, struct series *series)
{
    series[0] = (struct series){.count = 3,
                                .rounds = {{.old_ns = 100, .new_ns = 80},
                                           {.old_ns = 200, .new_ns = 220},
                                           {.old_ns = 600, .new_ns = 400}}};
    for (size_t s = 1; s < SERIES_COUNT; s++) {
        bool is_fixed = s < FIXED_SERIES;
        struct bl_random *random = is_fixed ? judge_random(judge) : judge_source_random(judge);
        double old_unit_ns = is_fixed ? 1 : drawing_unit(random) * 100;
        double new_unit_ns = is_fixed ? 1 : old_unit_ns * bl_random_between(random, 0.1, 4);
        for (size_t i = 0; i < series[s].count; i++) {
            series[s].rounds[i].old_ns =
                old_unit_ns * (double)(1000 + 50 * i + bl_random_below(random, 99));
            series[s].rounds[i].new_ns =
                new_unit_ns * (double)(900 + 45 * i + bl_random_below(random, 99));
        }
    }
}

static void judge_speedup(struct judge *judge, const struct run *run, const struct series *series)
{
    struct diagnosis diagnosis = {0};
    for (size_t i = 0; i < SERIES_COUNT; i++) {
        weigh_speedup(&diagnosis, &series[i],
                      RUN_OUTPUTS(run, struct series, SERIES_COUNT)[i].speedup);
        if (i + 1 >= FIXED_SERIES)
            finding_judge(judge, "speedup", diagnosis_finding(&diagnosis));
    }
}

static void judge_interleaving(struct judge *judge)
{
    struct series series[SERIES_COUNT] = {
        {.count = 20}, {.count = 1}, {.count = 2}, {.count = 7}, {.count = MAX_ROUNDS}};
    for (size_t s = FIXED_SERIES; s < SERIES_COUNT; s++) {
        series[s].count = drawing_whole(judge_source_random(judge), 3, MAX_ROUNDS);
        series[s].base_ns =
            (double)drawing_size(judge_source_random(judge), 1, 10 * MILLISECOND) + 0.125;
    }
    struct trial trial = {.function = "run_rounds()",
                          .checks = "interleaved order",
                          .entry = ENTRY_ROUNDS,
                          TRIAL_INPUT(series),
                          .name_step = name_series};
    const struct run *run = judge_run(judge, &trial);
    for (unsigned i = 0; run && i < SERIES_COUNT; i++)
        judge_series(judge, run, i, &series[i]);

    fill_times(judge, series);
    trial.function = "speedup()";
    trial.checks = "speedup";
    trial.entry = ENTRY_SPEEDUP;
    run = judge_run(judge, &trial);
    if (run)
        judge_speedup(judge, run, series);
    judge_pass(judge, "interleaved", "every round measured both versions, and kept them together");
    judge_pass(judge, "order", "each version went first half the time");
    judge_pass(judge, "speedup", "the speed-up is the median of the rounds' own ratios");
}

const struct grading grading = {
    .functions = {"run_rounds", "speedup"},
    .checks = {{"interleaved", .points = 40}, {"order", .points = 25}, {"speedup", .points = 35}},
    .judge = judge_interleaving,
};
