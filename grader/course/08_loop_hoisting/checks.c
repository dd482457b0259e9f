/* Exercise 8. The log shows how many of the identical calls the real optimiser kept. */
#include "grader/checks/exercise.h"
#include "grader/checks/survival.h"
#include "protocol.h"

/* A call that was lifted out of the loop and one whose result alone was used leave the same log, so
 * the message gives the count and both conditions, and picks neither. */
static struct finding calls_lost(uint64_t calls, uint64_t count)
{
    if (calls >= count)
        return NO_FINDING;
    if (calls == 0)
        return finding_of("result_unused",
                          "0 of %s survived. -O2 deletes a call whose result nothing uses.",
                          AS_MANY(count, "call"));
    if (calls <= 2)
        return finding_of("calls_merged",
                          "%s of %s survived. The compiler keeps a call only if its own result is "
                          "used and its argument might differ from the last call's. The count does "
                          "not show which of the two is missing.",
                          AS_COUNT(calls), AS_MANY(count, "call"));
    return finding_of("too_few", "Only %s of %s happened.", AS_COUNT(calls),
                      AS_MANY(count, "call"));
}

static struct long_phrase name_round(const struct trial *trial, uint32_t step)
{
    const struct round *round = &TRIAL_CASE(trial, struct round, step);
    return finding_phrase("with a start of %" PRIu64 " and a count of %s", round->start,
                          AS_COUNT(round->count));
}

static void judge_loop(struct judge *judge)
{
    uint64_t cost_ns = 5000 + bl_random_below(judge_random(judge), 2000);
    struct round rounds[ROUND_COUNT] = {
        {.start = 27, .count = 1000, .cost_ns = cost_ns},
        {.start = 989345275647, .count = 101, .cost_ns = 3 * cost_ns},
        {.start = 97, .count = 10000, .cost_ns = cost_ns}};
    struct round *drawn = &rounds[ROUND_COUNT - 1];
    drawn->start = drawing_size(judge_source_random(judge), 2, UINT64_MAX);
    drawn->count = drawing_size(judge_source_random(judge), 101, 9999);
    drawn->cost_ns = drawing_size(judge_source_random(judge), 30 * MICROSECOND, 200 * MICROSECOND);
    const struct run *run =
        judge_run(judge, &(struct trial){TRIAL_INPUT(rounds), .name_step = name_round});
    for (unsigned i = 0; run && i < ROUND_COUNT; i++) {
        struct survival survival =
            survival_judge_timing(judge, run, i, rounds[i].count, rounds[i].cost_ns);
        finding_judge(judge, "every_call", calls_lost(survival.calls, rounds[i].count));
        if (survival.calls == 0)
            judge_waits_on(judge, "same_input", "every_call");
        FOR_EACH_EVENT(event, run)
            if (event->kind == EVENT_MARK && event->which == i && event->value != rounds[i].start)
                judge_fail(judge, "same_input", "input_changed",
                           "You were asked to time collatz_steps(%" PRIu64
                           "), but called it with %" PRIu64 ". That is different work.",
                           rounds[i].start, event->value);
    }
}

const struct grading grading = {
    .functions = {"time_repeats"},
    .checks = {{"every_call", .points = 50, .pass = "every call really happened"},
               {"same_input", .points = 20,
                .pass = "each call had the argument that was asked for"},
               {"timing", .points = 30, .pass = "the time is that of all the calls"}},
    .judge = judge_loop,
};
