/* Exercise 6. The log shows which calls the real optimiser kept. */
#include "grader/checks/exercise.h"
#include "grader/checks/survival.h"
#include "protocol.h"

/* A warm-up must not make up for the timed loop, so where that is whole only its keys count. */
static struct finding keys_missed(const struct run *run, unsigned round, uint64_t count,
                                  struct survival survival)
{
    bool timed_only = survival.timed_calls >= count;
    SCOPED bool *seen = memory_new(count, sizeof *seen);
    uint64_t distinct = 0, first_missed = 0;
    FOR_EACH_EVENT(event, run) {
        bool is_timed =
            event->start_ns >= survival.timed_from_ns && event->end_ns <= survival.timed_until_ns;
        if (event->kind == EVENT_MARK && event->which == round && event->value < count &&
            (is_timed || !timed_only)) {
            distinct += !seen[event->value];
            seen[event->value] = true;
        }
    }

    while (first_missed < count && seen[first_missed])
        first_missed++;

    if (distinct == count)
        return NO_FINDING;
    if (survival.calls == 1 && seen[count - 1])
        return finding_of("last_only",
                          "Of %s, only the last was hashed. That is what the compiler leaves when "
                          "only the last result is used. Make the sink depend on every one.",
                          AS_MANY(count, "key"));
    struct phrase calls = timed_only ? units_of(survival.timed_calls, "timed call")
                                     : units_of(survival.calls, "call");
    return finding_of("keys_missed",
                      "Your %s hashed %s of the keys from 0 to %s. The first one left out is %s.",
                      calls.text, AS_COUNT(distinct), AS_COUNT(count - 1), AS_COUNT(first_missed));
}

static struct long_phrase name_round(const struct trial *trial, uint32_t step)
{

    return finding_phrase("with a count of %s",
                          AS_COUNT(TRIAL_CASE(trial, struct round, step).count));
}

static void judge_loop(struct judge *judge)
{
    uint64_t cost_ns = 5000 + bl_random_below(judge_random(judge), 2000);
    struct round rounds[ROUND_COUNT] = {
        {.count = 1000, .cost_ns = cost_ns, .keep_bits = UINT64_MAX},
        {.count = 100, .cost_ns = 2 * cost_ns},
        {.count = 10000, .cost_ns = cost_ns, .set_bits = UINT64_MAX},
    };
    struct round *drawn = &rounds[ROUND_COUNT - 1];
    drawn->count = drawing_size(judge_source_random(judge), 101, 9999);
    drawn->cost_ns = drawing_size(judge_source_random(judge), 30 * MICROSECOND, 200 * MICROSECOND);
    drawn->keep_bits = UINT64_MAX;
    const struct run *run =
        judge_run(judge, &(struct trial){TRIAL_INPUT(rounds), .name_step = name_round});
    for (unsigned i = 0; run && i < ROUND_COUNT; i++) {
        struct survival survival =
            survival_judge_timing(judge, run, i, rounds[i].count, rounds[i].cost_ns);
        if (survival.calls == 0) {
            judge_fail(judge, "survives", "result_unused",
                       "0 of %s survived. -O2 deletes a call whose result nothing uses, and a loop "
                       "of such calls with it.",
                       AS_MANY(rounds[i].count, "call"));
            judge_waits_on(judge, "every_call", "survives");
        }
        finding_judge(judge, "every_call", keys_missed(run, i, rounds[i].count, survival));
    }
}

const struct grading grading = {
    .functions = {"time_hashes"},
    .checks = {{"survives", .points = 30, .pass = "the optimiser kept the work"},
               {"every_call", .points = 40, .pass = "every key was really hashed"},
               {"timing", .points = 30, .pass = "the time is that of all the calls"}},
    .judge = judge_loop,
};
