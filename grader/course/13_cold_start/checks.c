/* Exercise 13. Each figure is compared with the machine's truth. The log only explains a miss. */
#include "ex13.h"
#include "grader/checks/exercise.h"
#include "grader/checks/stopwatch.h"

/* How things stood at a reading of the clock. All zeros if there was none. */
struct reading {
    uint64_t at_ns, calls, cold_calls;
};

/* A stretch between two readings whose mean time for a call is exactly the student's figure. */
struct stretch_mean {
    uint64_t calls, calls_before, cold_calls; /* no calls if there is none */
};

struct history {
    double first_ns, warm_ns;
    bool read_before_second; /* and after the first call */
    bool has_warm_stretch; /* between two neighbouring readings, a call took what a warm one does */
    bool ended_cold;
    uint64_t busy_ns;
    struct reading opening, closing; /* the last before the first call, and the last of all */
};

/* Looks for the two readings that a figure was worked out from. Trying every pair would take too
 * long and match by chance, so one of the two is the reading just before the first call or the last
 * reading of all. A figure whose fraction was cut off matches many long stretches, and so counts
 * only where the other reading is among the first few calls. */

static void match(struct stretch_mean *found, double figure_ns, struct reading start,
                  struct reading end, bool may_be_whole)
{
    if (found->calls > 0 || end.calls <= start.calls || start.at_ns == 0)
        return;
    double mean_ns = (double)(end.at_ns - start.at_ns) / (double)(end.calls - start.calls);
    if (figure_ns == mean_ns || (may_be_whole && figure_ns == floor(mean_ns)))
        *found = (struct stretch_mean){.calls = end.calls - start.calls,
                                       .calls_before = start.calls,
                                       .cold_calls = end.cold_calls - start.cold_calls};
}

static void advance(struct reading *reading, const struct event *event)
{
    reading->calls += event->kind == EVENT_CALL;
    reading->cold_calls += event->kind == EVENT_CALL && event->cold;
    reading->at_ns = event->end_ns;
}

static struct history history_read(const struct run *run)
{
    struct history history = {.warm_ns = (double)run->scenario.kernels[0].cost_ns};
    struct reading now = {0};
    FOR_EACH_EVENT(event, run) {
        advance(&now, event);
        if (event->kind == EVENT_CALL) {
            history.busy_ns += event->end_ns - event->start_ns;
            history.ended_cold = event->cold;
            history.first_ns = now.calls == 1 ? (double)history.busy_ns : history.first_ns;
        } else if (event->kind == EVENT_READ) {

            history.read_before_second |= now.calls == 1;
            if (now.calls == 0)
                history.opening = now;
            double stretch_ns = (double)(now.at_ns - history.closing.at_ns),
                   calls = (double)(now.calls - history.closing.calls);
            history.has_warm_stretch |= history.closing.at_ns > 0 &&
                                        numbers_within(stretch_ns, calls * history.warm_ns, 0.1);
            history.closing = now;
        }
    }

    return history;
}

static struct stretch_mean history_find_mean(const struct run *run, const struct history *history,
                                             double figure_ns)
{
    struct stretch_mean found = {0};
    struct reading now = {0};
    FOR_EACH_EVENT(event, run) {
        advance(&now, event);
        if (event->kind != EVENT_READ)
            continue;
        bool is_early = now.calls <= 2 * WARMUP_CALLS;
        match(&found, figure_ns, history->opening, now, is_early);
        match(&found, figure_ns, now, history->closing, is_early);
    }
    return found;
}

static_assert(WARMUP_NS >= 290 * MILLISECOND && WARMUP_CALLS >= 3,
              "every kernel must be warm when the warm-up ends");

static const int points_per_kernel = 10;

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
    bool is_timed = history->opening.at_ns > 0 && history->read_before_second;
    if (numbers_within(first_ns, history->first_ns, 0.02))
        return is_timed ? NO_FINDING : stopwatch_unmeasured("first_ns");
    struct finding seen =
        finding_of("not_the_first_call", "first_ns is %s, but the first call took %s.",
                   AS_TIME(first_ns), AS_TIME(history->first_ns));
    if (history->opening.at_ns == 0)
        return finding_because(seen, "called_before_timing",
                               "It was over before you read the clock. Even a trial call pays the "
                               "one-off costs, and no later call can show them.");
    struct stretch_mean mean = history_find_mean(run, history, first_ns);
    if (mean.calls > 1 && mean.calls_before == 0)
        return finding_because(seen, "blended",
                               "Yours is the mean of the first %s calls, and the user of the first "
                               "waits for that one alone.",
                               AS_COUNT(mean.calls));
    if (!history->read_before_second)
        return finding_because(seen, NULL, "The clock was not read between it and the next call.");
    return seen;
}

static struct finding wrong_steady(const struct run *run, const struct history *history,
                                   double steady_ns)
{
    if (numbers_within(steady_ns, history->warm_ns, 0.05))
        return history->has_warm_stretch ? NO_FINDING : stopwatch_unmeasured("steady_ns");
    struct finding seen = finding_of("wrong_time", "steady_ns is %s, but a warm call takes %s.",
                                     AS_TIME(steady_ns), AS_TIME(history->warm_ns));
    struct phrase calls = units_of(run->calls[0], "call"),
                  busy = units_time((double)history->busy_ns);
    struct stretch_mean mean = history_find_mean(run, history, steady_ns);
    if (mean.calls > 1 && mean.calls_before == 0)
        return finding_because(seen, "blended",
                               "Yours is the mean of %s calls that include the first. A blend "
                               "describes neither, and changes with how long you happen to run.",
                               AS_COUNT(mean.calls));
    if (history->ended_cold)
        return finding_because(seen, "still_cold",
                               "You stopped after %s and %s in the kernel, and the last call was "
                               "still cold. Start timing after both %s and %d calls.",
                               calls.text, busy.text, AS_TIME(WARMUP_NS), WARMUP_CALLS);
    if (mean.cold_calls > 0)
        return finding_because(seen, "cold_calls_counted",
                               "Yours is the mean of %s, and %s of them ran cold. Start a new "
                               "batch once %s and %d calls have passed.",
                               AS_MANY(mean.calls, "call"), AS_COUNT(mean.cold_calls),
                               AS_TIME(WARMUP_NS), WARMUP_CALLS);
    return finding_because(seen, NULL,
                           "You made %s in all, which took %s, and the first %s ran cold.",
                           calls.text, busy.text, AS_COUNT(history->closing.cold_calls));
}

static void judge_kernel(struct judge *judge, struct kernel_model model, int *firsts, int *steadies)
{
    model.jitter = 0.01;
    struct scenario scenario = {.seed = bl_random_next(judge_random(judge)), .kernels = {model}};
    const struct run *run =
        judge_run(judge, &(struct trial){.scenario = scenario, .name_step = finding_name_kernel});
    if (!run)
        return;
    struct finding unmeasured =
        run->calls[0] == 0 ? finding_of("never_called", "measure() never called the kernel.")
                           : stopwatch_other_clock(run);
    if (!finding_judge_before(judge, "first", unmeasured, "steady"))
        return;
    struct costs costs = *RUN_OUTPUT(run, struct costs);
    struct history history = history_read(run);
    *firsts += finding_judge(judge, "first", wrong_first(run, &history, costs.first_ns));
    *steadies +=
        finding_judge(judge, "steady", wrong_steady(run, &history, costs.steady_ns)) &&
        finding_judge(judge, "steady",
                      stopwatch_other_clock_in_warm_up(run, 0, 0, WARMUP_NS / 2, UINT64_MAX));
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
    int firsts = 0, steadies = 0; /* kernels on which each figure was right */
    for (size_t k = 0; k < COUNT_OF(kernels); k++) {
        struct kernel_model model = kernels[k];
        model.cost_ns += bl_random_below(random, model.cost_ns / 2);
        model.first_call_ns += bl_random_below(random, model.first_call_ns / 2 + 1);
        judge_kernel(judge, model, &firsts, &steadies);
    }
    judge_award(judge, "first", firsts * points_per_kernel);
    judge_award(judge, "steady", steadies * points_per_kernel);

    /* Figures that are right for the fixed kernels alone were not measured, and earn nothing. */
    bool first_held = !judge_has_failed(judge, "first"),
         steady_held = !judge_has_failed(judge, "steady");
    if (first_held || steady_held)
        judge_kernel(judge, draw_kernel(judge_source_random(judge)), &firsts, &steadies);
    if (first_held)
        judge_award(judge, "first", 0);
    if (steady_held)
        judge_award(judge, "steady", 0);
}

const struct grading grading = {
    .functions = {"measure"},
    .checks = {{"first", .points = 50,
                .pass = "first_ns was the first call's own time for every kernel"},
               {"steady", .points = 50,
                .pass = "steady_ns was a warm call's time for every kernel"}},
    .judge = judge_measure,
};
