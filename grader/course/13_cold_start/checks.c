/* Exercise 13. Each figure is compared with the machine's truth. The log only explains a miss. */
#include "grader/checks/drawing.h"
#include "grader/checks/exercise.h"
#include "grader/checks/kernel_step.h"
#include "grader/checks/other_clock.h"
#include "history.h"

#include <assert.h>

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
    /* It loads something large, so its first call alone outlasts WARMUP_NS, and 32 bits. */
    {.cost_ns = 120 * MILLISECOND,
     .first_call_ns = UINT64_C(5) * SECOND,
     .tiers = {{.factor = 3, .until_calls = WARMUP_CALLS}}},
    /* It compiles itself during the second and third calls, so the first is not the slowest. */
    {.cost_ns = 5 * MICROSECOND,
     .tiers = {{.factor = 30, .until_calls = 1},
               {.factor = 900, .until_calls = 3},
               {.factor = 4, .until_ns = 200 * MILLISECOND}}},
};

static struct finding wrong_first(const struct run *run, const struct history *history,
                                  double first_ns)
{
    if (numbers_within(first_ns, history->first_ns, 0.02))
        return NO_FINDING;
    struct finding seen =
        finding_of("not_the_first_call", "first_ns is %s, but the first call took %s.",
                   units_time(first_ns).text, units_time(history->first_ns).text);
    if (!history->read_before_first)
        return finding_of("called_before_timing",
                          "%s It was over before you read the clock. Even a trial call pays the "
                          "one-off costs, and no later call can show them.",
                          seen.message);
    struct stretch_mean mean = history_find_mean(run, history, first_ns);
    if (mean.calls > 1 && mean.calls_before == 0)
        return finding_of("blended",
                          "%s Yours is the mean of the first %s calls, and the user of the first "
                          "waits for that one alone.",
                          seen.message, units_count(mean.calls).text);
    if (!history->read_before_second)
        return finding_of(seen.mistake, "%s The clock was not read between it and the next call.",
                          seen.message);
    return seen;
}

static struct finding wrong_steady(const struct run *run, const struct history *history,
                                   double steady_ns)
{
    if (numbers_within(steady_ns, history->warm_ns, 0.05))
        return NO_FINDING;
    struct finding seen = finding_of("wrong_time", "steady_ns is %s, but a warm call takes %s.",
                                     units_time(steady_ns).text, units_time(history->warm_ns).text);
    struct phrase calls = units_of(history->calls, "call"),
                  busy = units_time((double)history->busy_ns);
    struct stretch_mean mean = history_find_mean(run, history, steady_ns);
    if (mean.calls > 1 && mean.calls_before == 0)
        return finding_of("blended",
                          "%s Yours is the mean of %s calls that include the first. A blend "
                          "describes neither, and changes with how long you happen to run.",
                          seen.message, units_count(mean.calls).text);
    if (history->ended_cold)
        return finding_of("still_cold",
                          "%s You stopped after %s and %s in the kernel, and the last call was "
                          "still cold. Start timing after both %s and %d calls.",
                          seen.message, calls.text, busy.text, units_time(WARMUP_NS).text,
                          WARMUP_CALLS);
    if (mean.cold_calls > 0)
        return finding_of("cold_calls_counted",
                          "%s Yours is the mean of %s, and %s of them ran cold. Start a new batch "
                          "once %s and %d calls have passed.",
                          seen.message, units_of(mean.calls, "call").text,
                          units_count(mean.cold_calls).text, units_time(WARMUP_NS).text,
                          WARMUP_CALLS);
    return finding_of(
        seen.mistake, "%s You made %s in all, which took %s, and the first %s ran cold.",
        seen.message, calls.text, busy.text, units_count(history->closing.cold_calls).text);
}

struct successes {
    int firsts, steadies;
};

static void judge_kernel(struct judge *judge, struct kernel_model model,
                         struct successes *successes)
{
    model.jitter = 0.01;
    struct scenario scenario = {.seed = bl_random_next(judge_random(judge)), .kernels = {model}};
    const struct run *run = judge_run(judge, &(struct trial){.function = "measure()",
                                                             .checks = "first steady",
                                                             .scenario = scenario,
                                                             .name_step = kernel_step_name});
    if (!run)
        return;
    struct finding unmeasured =
        run->calls[0] == 0 ? finding_of("never_called", "measure() never called the kernel.")
                           : other_clock_throughout(run);
    if (!finding_judge(judge, "first", unmeasured)) {
        judge_waits_on(judge, "steady", "first");
        return;
    }
    struct costs costs = *RUN_OUTPUT(run, struct costs);
    struct history history = history_read(run);
    successes->firsts += finding_judge(judge, "first", wrong_first(run, &history, costs.first_ns));
    successes->steadies +=
        finding_judge(judge, "steady", wrong_steady(run, &history, costs.steady_ns)) &&
        finding_judge(judge, "steady",
                      other_clock_in_warm_up(run, 0, 0, WARMUP_NS / 2, UINT64_MAX));
}

static struct kernel_model draw_kernel(struct bl_random *random)
{
    struct kernel_model model = {.cost_ns =
                                     drawing_size(random, 20 * MICROSECOND, 200 * MILLISECOND)};
    model.first_call_ns = drawing_size(random, MICROSECOND, UINT64_C(5) * SECOND);
    model.tiers[0].factor = (double)drawing_size(random, 2, 20);
    model.tiers[0].until_ns = drawing_size(random, MILLISECOND, 200 * MILLISECOND);
    return model;
}

static void judge_measure(struct judge *judge)
{
    struct bl_random *random = judge_random(judge);
    struct successes successes = {0};
    for (size_t k = 0; k < COUNT_OF(kernels); k++) {
        struct kernel_model model = kernels[k];
        model.cost_ns += bl_random_below(random, model.cost_ns / 2);
        model.first_call_ns += bl_random_below(random, model.first_call_ns / 2 + 1);
        judge_kernel(judge, model, &successes);
    }
    judge_award(judge, "first", successes.firsts * POINTS_PER_KERNEL);
    judge_award(judge, "steady", successes.steadies * POINTS_PER_KERNEL);

    /* Figures that are right for the fixed kernels alone were not measured, and earn nothing. */
    bool first_held = !judge_has_failed(judge, "first"),
         steady_held = !judge_has_failed(judge, "steady");
    if (first_held || steady_held)
        judge_kernel(judge, draw_kernel(judge_source_random(judge)), &successes);
    if (first_held)
        judge_award(judge, "first", 0);
    if (steady_held)
        judge_award(judge, "steady", 0);
    judge_pass(judge, "first", "first_ns was the first call's own time for every kernel");
    judge_pass(judge, "steady", "steady_ns was a warm call's time for every kernel");
}

const struct grading grading = {
    .functions = {"measure"},
    .checks = {{"first", .points = 50}, {"steady", .points = 50}},
    .judge = judge_measure,
};
