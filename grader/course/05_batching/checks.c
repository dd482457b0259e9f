/* Exercise 5. One sample each of kernels from nothing at all to 200 ms, with a slow clock. */
#include "grader/checks/exercise.h"
#include "grader/checks/sampling.h"
#include "protocol.h"

#include <assert.h>

enum {
    READ_NS = 100,
    CALL_BUDGET = 2000000,
};

static_assert(2 * ENOUGH_CALLS <= CALL_BUDGET, "the budget must allow a search for ENOUGH_CALLS");

static struct finding clock_heavy(const struct trace *trace)
{
    const struct traced_sample *sample = &trace->samples[0];
    uint64_t length_ns = sample->end.at_ns - sample->start.at_ns;
    uint64_t readings = sample->end.readings - sample->start.readings;
    if (length_ns < SAMPLE_NS || readings * READ_NS * 100 <= length_ns)
        return NO_FINDING;
    return finding_of("reading_per_call",
                      "With a kernel of %s, the clock was read %s inside the sample, which took "
                      "%.0f%% of it. That time is charged to the kernel. Read the clock around a "
                      "batch, not around each call.",
                      units_time(trace_cost_ns(trace)).text, units_of(readings, "time").text,
                      100.0 * (double)(readings * READ_NS) / (double)length_ns);
}

static uint64_t time_spent_ns(const struct run *run, unsigned kernel)
{
    uint64_t marks_ns[KERNEL_LIMIT + 1] = {0};
    FOR_EACH_NOTABLE_EVENT(event, run)
        if (event->kind == EVENT_MARK && event->which < KERNEL_LIMIT)
            marks_ns[event->which + 1] = event->end_ns;
    return marks_ns[kernel + 1] - marks_ns[kernel];
}

static struct finding over_budget(const struct run *run, unsigned kernel)
{
    uint64_t cost_ns = run->scenario.kernels[kernel].cost_ns, calls = run->calls[kernel];
    uint64_t spent_ns = time_spent_ns(run, kernel), budget_ns = 100 * MILLISECOND + 20 * cost_ns;
    if (calls > CALL_BUDGET)
        return finding_of("unbounded",
                          "With a kernel of %s you made %s; the budget is 2,000,000. Stop growing "
                          "the batch at ENOUGH_CALLS.",
                          units_time((double)cost_ns).text, units_of(calls, "call").text);
    if (spent_ns > budget_ns)
        return finding_of("too_slow",
                          "With a kernel of %s you made %s, which took %s; the budget is %s. A "
                          "batch that suits quick work takes ages on slow work. Start from one "
                          "call.",
                          units_time((double)cost_ns).text, units_of(calls, "call").text,
                          units_time((double)spent_ns).text, units_time((double)budget_ns).text);
    return NO_FINDING;
}

static void judge_sample(struct judge *judge, const struct run *run, unsigned kernel)
{
    const struct sample *sample = RUN_OUTPUTS(run, struct sample, KERNEL_LIMIT) + kernel;
    struct trace trace;
    TRACE_SAMPLES(&trace, run, kernel, sample, 1);
    struct finding untrue = sampling_untrue(&trace);
    if (!finding_judge(judge, "length", untrue)) {
        judge_fail_all(judge, "overhead budget", "not_yet", "This counts once the sample is true.");
        return;
    }
    if (sample->calls < ENOUGH_CALLS)
        finding_judge(judge, "length", sampling_short(&trace, SAMPLE_NS));
    finding_judge(judge, "overhead", clock_heavy(&trace));
    finding_judge(judge, "budget", over_budget(run, kernel));
}

static void judge_kernels(struct judge *judge, const char *checks, unsigned count,
                          struct scenario scenario)
{
    scenario.seed = bl_random_next(judge_random(judge));
    scenario.clock.read_ns = READ_NS;
    struct trial trial = {
        .function = "take_sample()", .checks = checks, TRIAL_INPUT(count), .scenario = scenario};
    const struct run *run = judge_try(judge, &trial);
    if (run->overflowed && scenario.kernels[0].cost_ns == 0)
        judge_fail(judge, "budget", "unbounded",
                   "With a kernel that takes no time, you were still calling it after %s. No batch "
                   "of it will ever last SAMPLE_NS, so stop growing at ENOUGH_CALLS.",
                   units_of(run->calls[0] / 1000000 * 1000000, "call").text);
    else if (!run->delivered)
        judge_lose(judge, &trial, NULL);
    for (unsigned kernel = 0; run->delivered && kernel < count; kernel++)
        judge_sample(judge, run, kernel);
}

static struct finding wrong_division(struct sample sample, double answer)
{
    uint64_t length_ns = sample.end_ns - sample.start_ns;
    double right = (double)length_ns / (double)sample.calls;
    if (numbers_agree(answer, right))
        return NO_FINDING;
    char seen[320];
    snprintf(seen, sizeof seen, "%s in %s ns take %s ns each, but you gave %s.",
             units_of(sample.calls, "call").text, units_count(length_ns).text,
             numbers_show(right).text, numbers_show(answer).text);
    if (answer == (double)length_ns)
        return finding_of("not_divided", "%s That is the whole batch. Divide by its calls.", seen);
    if (answer == floor(right))
        return finding_of("fractions_lost",
                          "%s Dividing whole numbers throws away the precision that the batch was "
                          "for.",
                          seen);
    return finding_of("wrong_value", "%s Subtract as whole numbers, then divide as doubles.", seen);
}

static void judge_batching(struct judge *judge)
{
    judge_kernels(judge, "length overhead budget", 5,
                  (struct scenario){.kernels = {{.cost_ns = 40},
                                                {.cost_ns = 4},
                                                {.cost_ns = 2000, .first_call_ns = 50000},
                                                {.cost_ns = 300 * MICROSECOND},
                                                {.cost_ns = 200 * MILLISECOND}}});
    judge_kernels(judge, "budget", 1, (struct scenario){0});

    uint64_t late_ns = (UINT64_C(1) << 60) + bl_random_below(judge_random(judge), SECOND);
    struct sample samples[DIVISION_COUNT] = {
        {.start_ns = 1000, .end_ns = 3500, .calls = 1000},
        {.start_ns = 7, .end_ns = 200000007, .calls = 1},
        {.start_ns = 0, .end_ns = 5000000000, .calls = 3},
        {.start_ns = late_ns, .end_ns = late_ns + 1001, .calls = 8}};
    const struct run *run = judge_run(judge, &(struct trial){.function = "ns_per_call()",
                                                             .checks = "per_call",
                                                             .entry = ENTRY_PER_CALL,
                                                             TRIAL_INPUT(samples)});
    for (size_t i = 0; run && i < DIVISION_COUNT; i++)
        finding_judge(judge, "per_call",
                      wrong_division(samples[i], RUN_OUTPUTS(run, double, DIVISION_COUNT)[i]));
    judge_pass(judge, "length", "every sample was true and long enough");
    judge_pass(judge, "overhead", "the clock took at most 1%% of a sample");
    judge_pass(judge, "budget", "the search ended in good time, for slow work and for none");
    judge_pass(judge, "per_call", "the time for one call keeps its fraction");
}

const struct grading grading = {
    .functions = {"take_sample", "ns_per_call"},
    .checks = {{"length", .points = 35},
               {"overhead", .points = 15},
               {"budget", .points = 25},
               {"per_call", .points = 25}},
    .judge = judge_batching,
};
