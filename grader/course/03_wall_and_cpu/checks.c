/* Exercise 3. Work that mostly waits, work that only computes, long work that does both, and work
 * that makes system calls. The remaining kernels are drawn. */
#include "ex03.h"
#include "grader/checks/exercise.h"
#include "grader/checks/stopwatch.h"

enum {
    TOLERANCE_NS = 10 * MICROSECOND,
    FIXED_KERNELS = 5,
};

static void judge_times(struct judge *judge)
{
    struct bl_random *random = judge_random(judge), *drawn = judge_source_random(judge);
    uint64_t odd_ns = bl_random_below(random, 900) * MICROSECOND;
    struct trial trial = {

        .name_step = finding_name_kernel,
        .scenario = {.seed = bl_random_next(random),
                     .kernels = {{.cost_ns = 2000000 + odd_ns, .blocked_ns = 48000000},
                                 {.cost_ns = 300000 + odd_ns},
                                 {.cost_ns = 5000000000 + odd_ns, .blocked_ns = 4000000000},
                                 {.cost_ns = 1000000 + odd_ns, .system_ns = 7000000},
                                 {.cost_ns = STOPWATCH_BEYOND_FLOAT_NS}},
                     .clock = {.jump_at_ns = UINT64_C(6) * SECOND, .jump_ns = -SECOND}}};
    for (size_t i = FIXED_KERNELS; i < KERNEL_LIMIT; i++) {
        struct kernel_model *model = &trial.scenario.kernels[i];
        model->cost_ns = drawing_size(drawn, 50 * MICROSECOND, UINT64_C(20) * SECOND);
        model->system_ns = drawing_size(drawn, MICROSECOND, UINT64_C(20) * SECOND);
        model->blocked_ns = drawing_size(drawn, MICROSECOND, UINT64_C(20) * SECOND);
    }
    const struct run *run = judge_run(judge, &trial);
    for (unsigned kernel = 0; run && kernel < KERNEL_LIMIT; kernel++) {
        struct timing timing = RUN_OUTPUTS(run, struct timing, KERNEL_LIMIT)[kernel];
        finding_judge_before(judge, "wall", stopwatch_miscalled(run, kernel), "cpu");
        const struct kernel_model *model = &run->scenario.kernels[kernel];
        uint64_t cpu_ns = model->cost_ns + model->system_ns;
        if (model->blocked_ns > 2 * TOLERANCE_NS &&
            numbers_distance(timing.wall_ns, cpu_ns) <= TOLERANCE_NS &&
            numbers_distance(timing.cpu_ns, cpu_ns + model->blocked_ns) <= TOLERANCE_NS)
            finding_judge_before(
                judge, "wall",
                finding_of(
                    "swapped",
                    "The two times are swapped: cpu_ns is the larger for work that waits. One "
                    "thread cannot use more of the processor than the time that passed."),
                "cpu");
        finding_judge(judge, "wall",
                      stopwatch_wrong_wall(run, kernel, "wall_ns", timing.wall_ns, TOLERANCE_NS));
        finding_judge(judge, "cpu",
                      stopwatch_wrong_cpu(run, kernel, "cpu_ns", timing.cpu_ns, TOLERANCE_NS));
    }
}

const struct grading grading = {
    .functions = {"time_both"},
    .checks = {{"wall", .points = 60, .pass = "wall_ns counts both working and waiting"},
               {"cpu", .points = 40, .pass = "cpu_ns counts only the working"}},
    .judge = judge_times,
};
