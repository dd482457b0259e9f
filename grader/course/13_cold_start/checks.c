/* Exercise 13. Each figure is compared with the machine's truth. The log only explains a miss. */
#include "ex13.h"
#include "grader/base/memory.h"
#include "grader/base/units.h"
#include "grader/engine/judge.h"

#include <assert.h>
#include <math.h>

static_assert(WARMUP_NS >= 290 * MILLISECOND && WARMUP_CALLS >= 3,
              "every kernel must be warm when the warm-up ends");

enum {
    POINTS_PER_KERNEL = 10
};

/* Each is warm by WARMUP_NS and WARMUP_CALLS, and needs one of the two to get there. */
static const struct kernel_model kernels[] = {
    {.cost_ns = 30 * MICROSECOND,
     .first_call_ns = 6 * MILLISECOND,
     .tiers = {{.factor = 8, .until_ns = 100 * MILLISECOND},
               {.factor = 3, .until_ns = 260 * MILLISECOND}}},
    /* It loads something large, so its first call alone outlasts WARMUP_NS. */
    {.cost_ns = 120 * MILLISECOND,
     .first_call_ns = UINT64_C(2) * SECOND,
     .tiers = {{.factor = 3, .until_calls = WARMUP_CALLS}}},
    /* It compiles itself during the second and third calls, so the first is not the slowest. */
    {.cost_ns = 5 * MICROSECOND,
     .tiers = {{.factor = 30, .until_calls = 1},
               {.factor = 900, .until_calls = 3},
               {.factor = 4, .until_ns = 200 * MILLISECOND}}},
};

struct history {
    double first_ns, warm_ns;
    bool first_was_timed; /* the clock was read before it */
    bool ended_cold;
    uint64_t calls, busy_ns;
    /* How many calls, from the first on, each figure is the mean of; 0 if it is no such mean. */
    uint64_t first_blends, steady_blends;
};

static struct history read_history(const struct run *run, struct costs costs)
{
    struct history history = {.warm_ns = (double)run->scenario.kernels[0].cost_ns};
    uint64_t start_ns = 0;
    FOR_EACH_EVENT(event, run) {
        if (event->kind == EVENT_CALL) {
            history.busy_ns += event->end_ns - event->start_ns;
            history.ended_cold = event->cold;
            if (history.calls++ == 0)
                history.first_ns = (double)history.busy_ns;
        } else if (event->kind == EVENT_READ && history.calls == 0) {
            history.first_was_timed = true;
            start_ns = event->end_ns;
        } else if (event->kind == EVENT_READ && history.calls > 1 && history.first_was_timed) {
            double mean_ns = (double)(event->end_ns - start_ns) / (double)history.calls;
            if (costs.first_ns == mean_ns || costs.first_ns == floor(mean_ns))
                history.first_blends = history.calls;
            if (costs.steady_ns == mean_ns || costs.steady_ns == floor(mean_ns))
                history.steady_blends = history.calls;
        }
    }
    return history;
}

static bool is_within(double value, double truth, double share)
{
    return fabs(value - truth) <= truth * share;
}

static bool judge_first(struct judge *judge, const struct history *history, double first_ns)
{
    if (is_within(first_ns, history->first_ns, 0.02))
        return true;
    struct phrase yours = units_time(first_ns), truth = units_time(history->first_ns);
    if (!history->first_was_timed)
        return judge_fail(judge, "first", "called_before_timing",
                          "first_ns is %s, but the first call took %s. It was over before you read "
                          "the clock. Even a trial call pays the one-off costs, and no later call "
                          "can show them.",
                          yours.text, truth.text);
    if (history->first_blends > 0)
        return judge_fail(judge, "first", "blended",
                          "first_ns is %s, the mean of your first %s calls. The first alone took "
                          "%s, and that is how long its user waited.",
                          yours.text, units_count(history->first_blends).text, truth.text);
    return judge_fail(judge, "first", "not_the_first_call",
                      "first_ns is %s, but the first call took %s. Time that one call, by itself. "
                      "No other stands in for it, not even the slowest.",
                      yours.text, truth.text);
}

static bool judge_steady(struct judge *judge, const struct history *history, double steady_ns)
{
    if (is_within(steady_ns, history->warm_ns, 0.05))
        return true;
    struct phrase yours = units_time(steady_ns), truth = units_time(history->warm_ns);
    if (history->steady_blends > 0)
        return judge_fail(judge, "steady", "blended",
                          "steady_ns is %s, the mean of %s calls that include the first. A warm "
                          "call takes %s. A blend describes neither, and changes with how long you "
                          "happen to run.",
                          yours.text, units_count(history->steady_blends).text, truth.text);
    if (history->ended_cold)
        return judge_fail(judge, "steady", "still_cold",
                          "steady_ns is %s, but a warm call takes %s. You stopped after %s and %s "
                          "in the kernel, and the last call was still cold. Start timing after "
                          "both 300 ms and %d calls.",
                          yours.text, truth.text, units_of(history->calls, "call").text,
                          units_time((double)history->busy_ns).text, WARMUP_CALLS);
    if (steady_ns > history->warm_ns)
        return judge_fail(judge, "steady", "cold_calls_counted",
                          "steady_ns is %s, but a warm call takes %s. The calls after the first "
                          "are cold too, until 300 ms and %d calls have passed. Start a new batch "
                          "then, and divide its time by its own calls.",
                          yours.text, truth.text, WARMUP_CALLS);
    return judge_fail(judge, "steady", "too_fast",
                      "steady_ns is %s, but no call took much less than %s. Check the unit, and "
                      "that you divide a batch's time by the calls in that batch alone.",
                      yours.text, truth.text);
}

static struct scenario draw_scenario(struct bl_random *random, struct kernel_model model)
{
    model.cost_ns += bl_random_below(random, model.cost_ns / 2);
    model.first_call_ns += bl_random_below(random, model.first_call_ns / 2 + 1);
    model.jitter = 0.01;
    return (struct scenario){.seed = bl_random_next(random), .kernels = {model}};
}

static void judge_measure(struct judge *judge)
{
    int firsts = 0, steadies = 0;
    for (size_t k = 0; k < COUNT_OF(kernels); k++) {
        struct trial trial = {.function = "measure()",
                              .checks = "first steady",
                              .scenario = draw_scenario(judge_random(judge), kernels[k])};
        const struct run *run = judge_run(judge, &trial);
        if (!run)
            continue;
        struct costs costs = *RUN_OUTPUT(run, struct costs);
        struct history history = read_history(run, costs);
        if (history.calls == 0) {
            judge_fail(judge, "first", "never_called", "measure() never called the kernel.");
            judge_fail(judge, "steady", "never_called", "measure() never called the kernel.");
            continue;
        }
        firsts += judge_first(judge, &history, costs.first_ns);
        steadies += judge_steady(judge, &history, costs.steady_ns);
    }
    judge_award(judge, "first", firsts * POINTS_PER_KERNEL);
    judge_award(judge, "steady", steadies * POINTS_PER_KERNEL);
    judge_pass(judge, "first", "first_ns was the first call's own time for all %zu kernels",
               COUNT_OF(kernels));
    judge_pass(judge, "steady", "steady_ns was a warm call's time for all %zu kernels",
               COUNT_OF(kernels));
}

const struct grading grading = {
    .functions = {"measure"},
    .checks = {{"first", .points = 50}, {"steady", .points = 50}},
    .judge = judge_measure,
};
