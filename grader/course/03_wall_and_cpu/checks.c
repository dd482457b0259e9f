/* Exercise 3. Work that mostly waits, work that only computes, and long work that does both. */
#include "grader/checks/exercise.h"
#include "grader/checks/stopwatch.h"
#include "protocol.h"

enum {
    TOLERANCE_NS = 10 * MICROSECOND,
};

static struct finding wrong_cpu(const struct run *run, unsigned job, uint64_t cpu_ns)
{
    const struct kernel_model *model = &run->scenario.kernels[job];
    if (stopwatch_agrees(cpu_ns, model->cost_ns, TOLERANCE_NS))
        return NO_FINDING;
    char seen[256];
    snprintf(seen, sizeof seen, "The work used the processor for %s, but cpu_ns was %s.",
             units_time((double)model->cost_ns).text, units_time((double)cpu_ns).text);
    if (stopwatch_agrees(cpu_ns, model->cost_ns + model->blocked_ns, TOLERANCE_NS))
        return finding_of("wall_time", "%s That is the wall time, which counts the waiting too.",
                          seen);
    if (job == 0 && cpu_ns > UINT64_C(3) * SECOND && cpu_ns < UINT64_C(4) * SECOND)
        return finding_of("since_the_start",
                          "%s A CPU clock counts from the start of the process. Subtract two "
                          "readings.",
                          seen);
    enum clock_source coarse = stopwatch_coarse_source(run, TOLERANCE_NS);
    if (coarse != SOURCE_COUNT)
        return finding_of("coarse", "%s %s moves in steps of %s.", seen,
                          machine_source_name(coarse),
                          units_time((double)machine_source_step_ns(coarse)).text);
    return finding_of("wrong_time", "%s Read a CPU clock before and after, in nanoseconds.", seen);
}

static void judge_job(struct judge *judge, const struct run *run, unsigned job)
{
    const struct kernel_model *model = &run->scenario.kernels[job];
    struct timing timing = RUN_OUTPUTS(run, struct timing, JOB_COUNT)[job];
    struct finding miscalled = stopwatch_miscalled(run, job);
    if (miscalled.mistake)
        judge_fail_all(judge, "wall cpu", miscalled.mistake, miscalled.message);
    if (model->blocked_ns > 0 && stopwatch_agrees(timing.wall_ns, model->cost_ns, TOLERANCE_NS) &&
        stopwatch_agrees(timing.cpu_ns, model->cost_ns + model->blocked_ns, TOLERANCE_NS))
        judge_fail_all(judge, "wall cpu", "swapped",
                       "The two times are swapped: cpu_ns is the larger for work that waits. One "
                       "thread cannot use more of the processor than the time that passed.");
    finding_judge(judge, "wall",
                  stopwatch_wrong_wall(run, job, "wall_ns", timing.wall_ns, TOLERANCE_NS));
    finding_judge(judge, "cpu", wrong_cpu(run, job, timing.cpu_ns));
}

static void judge_times(struct judge *judge)
{
    struct bl_random *random = judge_random(judge);
    uint64_t odd_ns = bl_random_below(random, 900) * MICROSECOND;
    struct trial trial = {
        .function = "time_both()",
        .checks = "wall cpu",
        .scenario = {.seed = bl_random_next(random),
                     .kernels = {{.cost_ns = 2000000 + odd_ns, .blocked_ns = 48000000},
                                 {.cost_ns = 300000 + odd_ns},
                                 {.cost_ns = 5000000000 + odd_ns, .blocked_ns = 4000000000}},
                     .clock = {.jump_at_ns = UINT64_C(6) * SECOND, .jump_ns = -SECOND}}};
    const struct run *run = judge_run(judge, &trial);
    for (unsigned job = 0; run && job < JOB_COUNT; job++)
        judge_job(judge, run, job);
    judge_pass(judge, "wall", "wall_ns counts both working and waiting");
    judge_pass(judge, "cpu", "cpu_ns counts only the working");
}

const struct grading grading = {
    .functions = {"time_both"},
    .checks = {{"wall", .points = 60}, {"cpu", .points = 40}},
    .judge = judge_times,
};
