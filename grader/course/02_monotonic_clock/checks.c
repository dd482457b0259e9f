/* Exercise 2. The same timer on a machine whose date stays put, and on ones where it is set. */
#include "grader/checks/exercise.h"
#include "grader/checks/stopwatch.h"

enum {
    TOLERANCE_NS = 2 * MICROSECOND,
};

static void judge_scenario(struct judge *judge, const char *id, unsigned count,
                           struct scenario scenario)
{
    scenario.seed = bl_random_next(judge_random(judge));
    const struct run *run = judge_run(judge, &(struct trial){.function = "time_once()",
                                                             .checks = id,
                                                             TRIAL_INPUT(count),
                                                             .scenario = scenario});
    for (unsigned i = 0; run && i < count; i++) {
        uint64_t measured_ns = RUN_OUTPUTS(run, uint64_t, KERNEL_LIMIT)[i];
        finding_judge(judge, id, stopwatch_miscalled(run, i));
        finding_judge(judge, id,
                      stopwatch_wrong_wall(run, i, "your answer", measured_ns, TOLERANCE_NS));
    }
}

static void judge_timer(struct judge *judge)
{
    uint64_t odd_ns = bl_random_below(judge_random(judge), 100) * MICROSECOND;
    judge_scenario(
        judge, "elapsed", 3,
        (struct scenario){.kernels = {{.cost_ns = 30000 + odd_ns},
                                      {.cost_ns = 2000000, .blocked_ns = 48000000 + odd_ns},
                                      {.cost_ns = 7300000000 + odd_ns}}});
    static const int64_t jumps_ns[] = {-60000000, 60000000000, -3600000000000, 50000};
    for (size_t i = 0; i < COUNT_OF(jumps_ns); i++)
        judge_scenario(
            judge, "steps", 1,
            (struct scenario){.kernels = {{.cost_ns = 100000000 + odd_ns}},
                              .clock = {.jump_at_ns = 50 * MILLISECOND, .jump_ns = jumps_ns[i]}});
    judge_pass(judge, "elapsed", "right for short work, long work and work that waits");
    judge_pass(judge, "steps", "right while the date was set back and forward");
}

const struct grading grading = {
    .functions = {"time_once"},
    .checks = {{"elapsed", .points = 40}, {"steps", .points = 60}},
    .judge = judge_timer,
};
