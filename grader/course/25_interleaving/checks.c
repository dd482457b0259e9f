/* Exercise 25. The order of the measurements, and then the ratio on a drifting machine. */
#include "grader/checks/exercise.h"
#include "grader/checks/rounds.h"
#include "protocol.h"

static_assert(MAX_ROUNDS >= 20, "the first series has 20 rounds");

static struct long_phrase name_series(const struct trial *trial, uint32_t step)
{

    return finding_phrase("with n = %zu", TRIAL_CASE(trial, struct series, step).count);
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
            "With n = %zu, one round measured old = %s and new = %s, but no entry of rounds holds "
            "those. rounds[%zu] has old_ns = %s and new_ns = %s.%s",
            count, AS_NUMBER(ns[0]), AS_NUMBER(ns[1]), place / 2 - 1, AS_NUMBER(stored.old_ns),
            AS_NUMBER(stored.new_ns),
            holds(&stored, 1, ns[1], ns[0]) ? " When the order changes, the fields must not." : "");
    }
    return NO_FINDING;
}

static void judge_series(struct judge *judge, const struct run *run, unsigned index,
                         const struct series *asked)
{
    struct rounds rounds = rounds_read(run, index);
    struct finding unpaired =
        finding_first(rounds_miscounted(rounds, asked->count), rounds_unpaired(rounds));
    if (!finding_judge_before(judge, "interleaved", unpaired, "order"))
        return;
    finding_judge(judge, "interleaved", misstored(run, index, asked));
    finding_judge(judge, "order", rounds_lopsided(rounds));
}

static void weigh_speedup(struct diagnosis *diagnosis, const struct series *series, double answer)
{
    double old_ns[MAX_ROUNDS], new_ns[MAX_ROUNDS], ratios[MAX_ROUNDS] = {0};
    size_t n = series->count;
    for (size_t i = 0; i < n; i++) {
        old_ns[i] = series->rounds[i].old_ns;
        new_ns[i] = series->rounds[i].new_ns;
        ratios[i] = old_ns[i] / new_ns[i];
    }
    rounds_weigh_speedup(diagnosis, old_ns, new_ns, n, answer);
    double right = bl_median(ratios, n);
    if (!numbers_agree(answer, right))
        diagnosis_wrong(diagnosis, "wrong_value",
                        "For old times %s and new times %s, the ratios are %s and the speed-up is "
                        "%s, but you gave %s.",
                        AS_LIST(old_ns, n), AS_LIST(new_ns, n), AS_LIST(ratios, n),
                        AS_NUMBER(right), AS_NUMBER(answer));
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

static void judge_interleaving(struct judge *judge)
{
    struct series series[SERIES_COUNT] = {
        {.count = 20}, {.count = 1}, {.count = 2}, {.count = 7}, {.count = MAX_ROUNDS}};
    for (size_t s = FIXED_SERIES; s < SERIES_COUNT; s++) {
        series[s].count = drawing_whole(judge_source_random(judge), 3, MAX_ROUNDS);
        series[s].base_ns =
            (double)drawing_size(judge_source_random(judge), 1, 10 * MILLISECOND) + 0.125;
    }
    struct trial trial = {.checks = "interleaved order",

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
    struct diagnosis diagnosis = {0};
    for (size_t i = 0; run && i < SERIES_COUNT; i++) {
        weigh_speedup(&diagnosis, &series[i],
                      RUN_OUTPUTS(run, struct series, SERIES_COUNT)[i].speedup);
        if (i + 1 >= FIXED_SERIES)
            diagnosis_judge(judge, "speedup", &diagnosis);
    }
}

const struct grading grading = {
    .functions = {"run_rounds", "speedup"},
    .checks = {{"interleaved", .points = 40,
                .pass = "every round measured both versions, and kept them together"},
               {"order", .points = 25, .pass = "each version went first half the time"},
               {"speedup", .points = 35,
                .pass = "the speed-up is the median of the rounds' own ratios"}},
    .judge = judge_interleaving,
};
