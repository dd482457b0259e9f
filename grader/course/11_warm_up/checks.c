/* Exercise 11. Quick kernels need the time, and a slow one needs the calls. */
#include "ex11.h"
#include "grader/checks/exercise.h"
#include "grader/checks/sampling.h"

static_assert((int)SAMPLE_COUNT <= TRACE_SAMPLE_LIMIT, "the samples must fit a trace");
static_assert(WARMUP_NS >= 250 * MILLISECOND && WARMUP_CALLS >= 4,
              "every kernel must be warm when the warm-up ends");

static void judge_machine(struct judge *judge, struct scenario scenario, bool is_plotted)
{
    scenario.seed = bl_random_next(judge_random(judge));
    scenario.clock.read_ns = 50; /* so that one who only watches it does not fill the log */
    const unsigned kernel_count = 3;
    const struct run *run =
        judge_run(judge, &(struct trial){TRIAL_INPUT(kernel_count), .scenario = scenario,
                                         .name_step = finding_name_kernel});
    for (unsigned kernel = 0; run && kernel < kernel_count; kernel++) {
        const struct sample *samples = RUN_OUTPUT(run, struct sample) + kernel * SAMPLE_COUNT;
        struct trace trace;
        trace_samples(&trace, run, kernel, samples, SAMPLE_COUNT);
        finding_judge(judge, "samples", sampling_untrue(&trace));
        if (!trace.first || trace.run->calls[trace.kernel] == 0)
            judge_waits_on(judge, "time calls", "samples");
        /* A batch that was sized on cold code gets shorter, and that is the warm-up's fault. */
        if (finding_judge(judge, "time", sampling_cold(&trace, WARMUP_NS, 0)))
            finding_judge(judge, "samples", sampling_short(&trace, SAMPLE_NS));
        if (trace.cost_ns * WARMUP_CALLS > WARMUP_NS)
            finding_judge(judge, "calls", sampling_cold(&trace, 0, WARMUP_CALLS));

        if (is_plotted && kernel == 0)
            judge_plot(judge, trace.per_call_ns, trace.timed_count, trace.cost_ns);
    }
}

static void judge_warm_up(struct judge *judge)
{
    static const struct scenario fixed = {
        .kernels = {{.cost_ns = 20 * MICROSECOND,
                     .jitter = 0.02,
                     .tiers = {{.factor = 8, .until_ns = 40 * MILLISECOND},
                               {.factor = 5, .until_ns = 90 * MILLISECOND},
                               {.factor = 2, .until_ns = 220 * MILLISECOND}}},
                    {.cost_ns = 400 * MILLISECOND,
                     .jitter = 0.02,
                     .tiers = {{.factor = 3, .until_calls = 4}}},
                    {.cost_ns = 3 * MICROSECOND}}};
    judge_machine(judge, fixed, true);

    /* One call of the first falls just short of a sample. It is fixed, so that a batch which is
     * rounded down fails whatever the other two are. */
    struct scenario drawn = {.kernels = {{.cost_ns = 5500 * MICROSECOND}}};
    drawn.kernels[1].cost_ns =
        drawing_size(judge_source_random(judge), 30 * MICROSECOND, 30 * MILLISECOND);
    drawn.kernels[2].cost_ns =
        drawing_size(judge_source_random(judge), 80 * MILLISECOND, 400 * MILLISECOND);
    judge_machine(judge, drawn, false);
    judge_pass(judge, "time", "quick kernels ran for %s before sampling", AS_TIME(WARMUP_NS));
    judge_pass(judge, "calls", "a slow kernel was called %d times before sampling", WARMUP_CALLS);
    judge_pass(judge, "samples", "all %d samples are real and long enough", SAMPLE_COUNT);
}

const struct grading grading = {
    .functions = {"sample_warm"},
    .checks = {{"time", .points = 50}, {"calls", .points = 35}, {"samples", .points = 15}},
    .judge = judge_warm_up,
};
