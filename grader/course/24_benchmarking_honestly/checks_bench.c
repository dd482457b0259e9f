/* bench(), on four machines. A wrong median or p95 can come out right by luck, and a dropped
 * sample can miss every stall. The machines that judge those are therefore the same for every seed.
 */
#include "checks.h"

#include "grader/checks/numbers.h"
#include "grader/checks/reference.h"
#include "grader/checks/summary.h"

#include <stdlib.h>

#define BENCH_CHECKS "warmup sink samples batching median p95"

static const double timing_tolerance = 0.05;

void review_result(struct review *review, const struct run *run, unsigned kernel)
{
    const struct result *result = &RUN_OUTPUT(run, struct answer)->results[kernel];
    struct trace *trace = &review->trace;
    trace_samples(trace, run, kernel, result->samples, SAMPLE_COUNT);
    double times_ns[SAMPLE_COUNT];
    size_t count = trace_per_call_ns(trace, times_ns);
    review->warmup = sampling_cold(trace, WARMUP_NS, WARMUP_CALLS);
    review->sink = sampling_unsunk(trace, result->sink);
    review->samples = sampling_untrue(trace);
    review->median =
        summary_misreported(SUMMARY_MEDIAN, "median_ns", result->median_ns, times_ns, count);
    review->p95 = summary_misreported(SUMMARY_P95, "p95_ns", result->p95_ns, times_ns, count);
}

static const struct run *run_bench(struct judge *judge, const char *checks, unsigned kernel_count,
                                   const struct scenario *scenario)
{
    return judge_run(judge, &(struct trial){.function = "bench()",
                                            .checks = checks,
                                            .entry = ENTRY_BENCH,
                                            TRIAL_INPUT(kernel_count),
                                            .scenario = *scenario});
}

static void judge_record(struct judge *judge, const struct review *review)
{
    finding_judge(judge, "sink", review->sink);
    finding_judge(judge, "samples", review->samples);
}

static void judge_report(struct judge *judge, const struct review *review)
{
    judge_record(judge, review);
    finding_judge(judge, "median", review->median);
    finding_judge(judge, "p95", review->p95);
}

static void judge_timing(struct judge *judge, const struct review *review)
{
    const struct run *run = review->trace.run;
    const struct result *yours = RUN_OUTPUT(run, struct answer)->results;
    struct bl_measurement reference = reference_measure(
        &run->scenario, 0, &(struct bl_plan){WARMUP_NS, WARMUP_CALLS, SAMPLE_NS, SAMPLE_COUNT});
    bool median_agrees = numbers_within(yours->median_ns, reference.median_ns, timing_tolerance);
    bool p95_agrees = numbers_within(yours->p95_ns, reference.p95_ns, timing_tolerance);
    char *figures =
        text_format("median: yours %s, reference %s, true cost %s\np95: yours %s, reference %s",
                    units_time(yours->median_ns).text, units_time(reference.median_ns).text,
                    units_time(trace_cost_ns(&review->trace)).text, units_time(yours->p95_ns).text,
                    units_time(reference.p95_ns).text);
    if (!median_agrees || !p95_agrees)
        judge_fail(judge, "timing", "skewed",
                   "%s\nOn this steady machine they should agree within 5%%. %s", figures,
                   review->warmup.mistake ? "Cold calls make code look slower than it is."
                                          : "Time only the kernel, and report one call in ns.");
    else if (review->samples.mistake)
        judge_fail(judge, "timing", "untrue_samples",
                   "%s\nThe figures agree, but they count only when true samples back them.",
                   figures);
    else
        judge_pass(judge, "timing", "%s", figures);
    if ((median_agrees || p95_agrees) && !review->samples.mistake)
        judge_award(judge, "timing", 7);
    free(figures);
}

/* It starts slow, and is steady by the end of a proper warm-up. */
static void try_warming_kernel(struct judge *judge)
{
    struct bl_random *random = judge_random(judge);
    struct scenario scenario = {.seed = bl_random_next(random),
                                .kernels = {{.cost_ns = 19800 + bl_random_below(random, 400),
                                             .jitter = 0.02,
                                             .tiers = {{4, .until_ns = 100 * MILLISECOND},
                                                       {2, .until_ns = 250 * MILLISECOND}}}}};
    const struct run *run = run_bench(judge, BENCH_CHECKS " timing", 1, &scenario);
    if (!run)
        return;
    struct review review;
    review_result(&review, run, 0);
    judge_record(judge, &review);
    /* A batch that was sized on cold code gets shorter, and that is the warm-up's fault. */
    if (finding_judge(judge, "warmup", review.warmup))
        finding_judge(judge, "batching", sampling_short(&review.trace, SAMPLE_NS));
    judge_timing(judge, &review);

    double times_ns[SAMPLE_COUNT];
    size_t count = trace_per_call_ns(&review.trace, times_ns);
    judge_plot(judge, times_ns, count, trace_cost_ns(&review.trace));
    if (review.warmup.mistake)
        return;
    struct moment start = trace_first(&review.trace)->start;
    judge_pass(judge, "warmup", "sampling began after %s (%s)", units_of(start.calls, "call").text,
               units_time((double)start.busy_ns).text);
}

static void try_flat_kernels(struct judge *judge, unsigned count, struct scenario scenario)
{
    const struct run *run = run_bench(judge, BENCH_CHECKS, count, &scenario);
    for (unsigned kernel = 0; run && kernel < count; kernel++) {
        struct review review;
        review_result(&review, run, kernel);
        judge_report(judge, &review);
        finding_judge(judge, "warmup", review.warmup);
        finding_judge(judge, "batching", sampling_short(&review.trace, SAMPLE_NS));
    }
}

/* Two rhythms, so that a filter which spares the stalls of one still drops those of the other. */
static void try_stalling_kernels(struct judge *judge)
{
    static const struct scenario scenario = {.kernels = {{.cost_ns = 100 * MICROSECOND,
                                                          .jitter = 0.02,
                                                          .pause_every = 700,
                                                          .pause_ns = 150 * MILLISECOND,
                                                          .pause_growth_ns = 20 * MILLISECOND},
                                                         {.cost_ns = 12700 * MICROSECOND,
                                                          .jitter = 0.02,
                                                          .pause_every = 7,
                                                          .pause_ns = 150 * MILLISECOND,
                                                          .pause_growth_ns = 20 * MILLISECOND}}};
    const struct run *run = run_bench(judge, "samples", 2, &scenario);
    for (unsigned kernel = 0; run && kernel < 2; kernel++) {
        struct review review;
        review_result(&review, run, kernel);
        judge_report(judge, &review);
        if (!review.samples.mistake)
            finding_judge(judge, "samples", sampling_dropped(&review.trace));
    }
}

void judge_bench(struct judge *judge)
{
    try_warming_kernel(judge);
    /* This jitter makes a call take 784 to 817 ns, so that the mean has a fraction to lose. */
    try_flat_kernels(judge, 1,
                     (struct scenario){.kernels = {{.cost_ns = 800, .jitter = 0.0206}},
                                       .clock = {.read_ns = 4}});
    /* Later calls show what the first left behind in a static variable. One call of the first
     * kernel and four of the third fall just short of a sample. */
    try_flat_kernels(
        judge, 3,
        (struct scenario){.kernels = {{.cost_ns = 5500 * MICROSECOND, .jitter = 0.02},
                                      {.cost_ns = 400 * MILLISECOND, .jitter = 0.02},
                                      {.cost_ns = 2100 * MICROSECOND, .jitter = 0.02}}});
    try_stalling_kernels(judge);
    judge_pass(judge, "sink", "every result was consumed, the warm-up's too");
    judge_pass(judge, "samples", "all %d are real and apart, and no slow one was dropped",
               SAMPLE_COUNT);
    judge_pass(judge, "batching", "samples were long enough for kernels from 800 ns to 400 ms");
}
