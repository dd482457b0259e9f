/* Exercise 7. Each call that survives says what the real optimiser knew about its arguments. */
#include "grader/checks/exercise.h"
#include "grader/checks/survival.h"
#include "protocol.h"

static struct finding inputs_known(const struct run *run)
{
    uint64_t seen = 0;
    FOR_EACH_EVENT(event, run)
        seen |= event->kind == EVENT_MARK ? event->value : 0;
    if (seen & OTHER_VALUES)
        return finding_of("other_values",
                          "sum_buckets was called with values other than KEY_COUNT and "
                          "BUCKET_COUNT. That is different work. Hide them without changing them.");
    if (seen & BUCKETS_KNOWN)
        return finding_of(
            "buckets_known",
            "The compiler knew that buckets is %d, so it can turn every division into a cheap "
            "mask. The figure looks believable and is several times too good. Hide both arguments.",
            BUCKET_COUNT);
    if (seen & KEYS_KNOWN)
        return finding_of("keys_known", "The compiler knew the number of keys, so it can shape the "
                                        "loop for that one size. Hide both arguments.");
    return NO_FINDING;
}

static void judge_call(struct judge *judge)
{
    uint64_t costs_ns[ROUND_COUNT] = {
        300 * MICROSECOND + bl_random_below(judge_random(judge), 200 * MICROSECOND),
        drawing_size(judge_source_random(judge), MILLISECOND, 100 * MILLISECOND),
    };
    const struct run *run = judge_run(judge, &(struct trial){TRIAL_INPUT(costs_ns)});
    if (!run)
        return;
    finding_judge_before(judge, "hidden_inputs", inputs_known(run), "timing");
    for (unsigned round = 0; round < ROUND_COUNT; round++)
        if (survival_judge_timing(judge, run, round, 1, costs_ns[round]).calls == 0)
            judge_fail(judge, "survives", "never_ran",
                       "sum_buckets never ran. A call survives only if its result is used and the "
                       "compiler cannot work that result out from the arguments.");
    judge_waits_on(judge, "hidden_inputs", "survives");
}

const struct grading grading = {
    .functions = {"time_sum"},
    .checks = {{"survives", .points = 35, .pass = "the work really ran"},
               {"hidden_inputs", .points = 40, .pass = "the compiler knew neither argument"},
               {"timing", .points = 25, .pass = "the time is that of one call"}},
    .judge = judge_call,
};
