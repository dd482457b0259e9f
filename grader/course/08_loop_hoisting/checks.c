/* Exercise 8. The log shows how many of the identical calls the real optimiser kept. */
#include "grader/checks/exercise.h"
#include "grader/checks/survival.h"
#include "protocol.h"

static struct finding other_argument(const struct run *run, unsigned round, uint64_t start)
{
    FOR_EACH_EVENT(event, run)
        if (event->kind == EVENT_MARK && event->which == round && event->value != start)
            return finding_of("input_changed",
                              "You were asked to time collatz_steps(%" PRIu64
                              "), but called it with %" PRIu64
                              ". That keeps the calls, but they are different work.",
                              start, event->value);
    return NO_FINDING;
}

static struct finding calls_lost(uint64_t calls, uint64_t count)
{
    if (calls >= count)
        return NO_FINDING;
    if (calls == 0)
        return finding_of("result_unused", "0 of %s survived. Use their results.",
                          units_of(count, "call").text);
    if (calls <= 2)
        return finding_of("hoisted",
                          "%s of %s survived. The argument is the same each time round, so the "
                          "compiler lifted the call out of the loop. Hiding the input once, before "
                          "the loop, does not stop that, and nor does a memory barrier. Hide it "
                          "afresh for every call.",
                          units_count(calls).text, units_of(count, "call").text);
    return finding_of("too_few", "Only %s of %s happened.", units_count(calls).text,
                      units_of(count, "call").text);
}

static void judge_loop(struct judge *judge)
{
    uint64_t cost_ns = 5000 + bl_random_below(judge_random(judge), 2000);
    struct round rounds[ROUND_COUNT] = {
        {.start = 27, .count = 1000, .cost_ns = cost_ns},
        {.start = 989345275647, .count = 101, .cost_ns = 3 * cost_ns},
        {.start = 97, .count = 10000, .cost_ns = cost_ns}};
    const struct run *run =
        judge_run(judge, &(struct trial){.function = "time_repeats()",
                                         .checks = "every_call same_input timing",
                                         TRIAL_INPUT(rounds)});
    for (unsigned i = 0; run && i < ROUND_COUNT; i++) {
        struct survival survival = survival_count(run, i);
        finding_judge(judge, "every_call", calls_lost(survival.calls, rounds[i].count));
        if (survival.calls == 0)
            judge_fail(judge, "same_input", "not_yet", "This is tried once a call survives.");
        finding_judge(judge, "same_input", other_argument(run, i, rounds[i].start));
        finding_judge(judge, "timing",
                      survival_mistimed(survival, rounds[i].count, rounds[i].cost_ns,
                                        RUN_OUTPUTS(run, uint64_t, ROUND_COUNT)[i]));
    }
    judge_pass(judge, "every_call", "every call really happened");
    judge_pass(judge, "same_input", "each call had the argument that was asked for");
    judge_pass(judge, "timing", "the time is that of all the calls");
}

const struct grading grading = {
    .functions = {"time_repeats"},
    .checks = {{"every_call", .points = 50},
               {"same_input", .points = 20},
               {"timing", .points = 30}},
    .judge = judge_loop,
};
