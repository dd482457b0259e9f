/* Exercise 6. The log shows which calls the real optimiser kept. */
#include "grader/checks/exercise.h"
#include "grader/checks/survival.h"
#include "protocol.h"

static struct finding keys_missed(const struct run *run, unsigned round, uint64_t count)
{
    bool *seen = memory_new(count, sizeof *seen);
    uint64_t distinct = 0;
    FOR_EACH_EVENT(event, run) {
        if (event->kind == EVENT_MARK && event->which == round && event->value < count) {
            distinct += !seen[event->value];
            seen[event->value] = true;
        }
    }
    bool only_last = distinct == 1 && seen[count - 1];
    free(seen);
    if (distinct == count)
        return NO_FINDING;
    if (only_last)
        return finding_of("last_only",
                          "Of %s, only the last was hashed. Only its result is used, so the "
                          "compiler skipped the rest. Make the sink depend on every one.",
                          units_of(count, "key").text);
    return finding_of("keys_missed",
                      "%s of the keys from 0 to %s were hashed. Every result must be needed, "
                      "whatever the others turn out to be.",
                      units_count(distinct).text, units_count(count - 1).text);
}

static void judge_loop(struct judge *judge)
{
    uint64_t cost_ns = 5000 + bl_random_below(judge_random(judge), 2000);
    struct round rounds[ROUND_COUNT] = {
        {.count = 1000, .cost_ns = cost_ns, .keep_bits = UINT64_MAX},
        {.count = 100, .cost_ns = 2 * cost_ns},
        {.count = 10000, .cost_ns = cost_ns, .set_bits = UINT64_MAX},
    };
    const struct run *run = judge_run(judge, &(struct trial){.function = "time_hashes()",
                                                             .checks = "survives every_call timing",
                                                             TRIAL_INPUT(rounds)});
    for (unsigned i = 0; run && i < ROUND_COUNT; i++) {
        struct survival survival = survival_count(run, i);
        if (survival.calls == 0)
            judge_fail(judge, "survives", "result_unused",
                       "0 of %s survived. Nothing uses their results, so -O2 deleted them, and "
                       "the loop with them.",
                       units_of(rounds[i].count, "call").text);
        finding_judge(judge, "every_call", keys_missed(run, i, rounds[i].count));
        finding_judge(judge, "timing",
                      survival_mistimed(survival, rounds[i].count, rounds[i].cost_ns,
                                        RUN_OUTPUTS(run, uint64_t, ROUND_COUNT)[i]));
    }
    judge_pass(judge, "survives", "the optimiser kept the work");
    judge_pass(judge, "every_call", "every key was really hashed");
    judge_pass(judge, "timing", "the time is that of all the calls");
}

const struct grading grading = {
    .functions = {"time_hashes"},
    .checks = {{"survives", .points = 30}, {"every_call", .points = 40}, {"timing", .points = 30}},
    .judge = judge_loop,
};
