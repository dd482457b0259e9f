/* Exercise 11. Quick kernels need the time, and a slow one needs the calls. */
#include "ex11.h"
#include "grader/checks/exercise.h"
#include "grader/checks/sampling.h"

#include <assert.h>

static_assert(WARMUP_NS >= 250 * MILLISECOND && WARMUP_CALLS >= 4,
              "every kernel must be warm when the warm-up ends");

enum {
    SLOW_KERNEL = 1,
    KERNEL_COUNT = 3,
};

static void judge_kernel(struct judge *judge, const struct run *run, size_t kernel)
{
    struct trace trace;
    TRACE_SAMPLES(&trace, run, (unsigned)kernel,
                  RUN_OUTPUTS(run, struct sample, KERNEL_COUNT * SAMPLE_COUNT) +
                      kernel * SAMPLE_COUNT,
                  SAMPLE_COUNT);
    finding_judge(judge, "samples", sampling_untrue(&trace));
    if (kernel == SLOW_KERNEL)
        finding_judge(judge, "calls", sampling_cold(&trace, 0, WARMUP_CALLS));
    else if (finding_judge(judge, "time", sampling_cold(&trace, WARMUP_NS, 0)))
        finding_judge(judge, "samples", sampling_short(&trace, SAMPLE_NS));
    if (kernel == 0) {
        double times_ns[SAMPLE_COUNT];
        size_t count = trace_per_call_ns(&trace, times_ns);
        judge_plot(judge, times_ns, count, trace_cost_ns(&trace));
    }
}

static void judge_warm_up(struct judge *judge)
{
    unsigned count = KERNEL_COUNT;
    struct trial trial = {
        .function = "sample_warm()",
        .checks = "time calls samples",
        TRIAL_INPUT(count),
        .scenario = {.seed = bl_random_next(judge_random(judge)),
                     .kernels = {{.cost_ns = 20 * MICROSECOND,
                                  .jitter = 0.02,
                                  .tiers = {{.factor = 8, .until_ns = 40 * MILLISECOND},
                                            {.factor = 5, .until_ns = 90 * MILLISECOND},
                                            {.factor = 2, .until_ns = 220 * MILLISECOND}}},
                                 {.cost_ns = 400 * MILLISECOND,
                                  .jitter = 0.02,
                                  .tiers = {{.factor = 3, .until_calls = 4}}},
                                 {.cost_ns = 3 * MICROSECOND}}}};
    const struct run *run = judge_run(judge, &trial);
    for (size_t kernel = 0; run && kernel < count; kernel++)
        judge_kernel(judge, run, kernel);
    judge_pass(judge, "time", "quick kernels ran for 300 ms before sampling");
    judge_pass(judge, "calls", "a slow kernel was called %d times before sampling", WARMUP_CALLS);
    judge_pass(judge, "samples", "all %d samples are real and long enough", SAMPLE_COUNT);
}

const struct grading grading = {
    .functions = {"sample_warm"},
    .checks = {{"time", .points = 50}, {"calls", .points = 35}, {"samples", .points = 15}},
    .judge = judge_warm_up,
};
