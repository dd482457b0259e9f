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
        return finding_of("buckets_known",
                          "The compiler knew that buckets is 1024, so it can turn every division "
                          "into a cheap mask. The figure looks believable and is several times too "
                          "good. Hide both arguments.");
    if (seen & KEYS_KNOWN)
        return finding_of("keys_known",
                          "The compiler knew the number of keys, so it can shape the loop for that "
                          "one size. Hide both arguments.");
    return NO_FINDING;
}

static void judge_call(struct judge *judge)
{
    uint64_t cost_ns = 300 * MICROSECOND + bl_random_below(judge_random(judge), 200 * MICROSECOND);
    const struct run *run =
        judge_run(judge, &(struct trial){.function = "time_sum()",
                                         .checks = "survives hidden_inputs timing",
                                         TRIAL_INPUT(cost_ns)});
    if (!run)
        return;
    struct survival survival = survival_count(run, 0);
    if (survival.calls == 0) {
        judge_fail(judge, "survives", "folded",
                   "sum_buckets never ran. A sink on the output is not enough: with both inputs "
                   "known, the compiler works out the answer and stores that. With no sink, it "
                   "drops the call.");
        judge_fail(judge, "hidden_inputs", "not_yet", "This is tried once the call survives.");
    }
    struct finding known = inputs_known(run);
    if (!finding_judge(judge, "hidden_inputs", known))
        judge_fail(judge, "timing", "not_yet", "This counts once both inputs are hidden.");
    finding_judge(judge, "timing",
                  survival_mistimed(survival, 1, cost_ns, *RUN_OUTPUT(run, uint64_t)));
    judge_pass(judge, "survives", "the work really ran");
    judge_pass(judge, "hidden_inputs", "the compiler knew neither argument");
    judge_pass(judge, "timing", "the time is that of one call");
}

const struct grading grading = {
    .functions = {"time_sum"},
    .checks = {{"survives", .points = 35},
               {"hidden_inputs", .points = 40},
               {"timing", .points = 25}},
    .judge = judge_call,
};
