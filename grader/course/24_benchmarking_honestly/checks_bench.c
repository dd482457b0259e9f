/* bench(), on four machines. A wrong median or p95 can come out right by luck, and a dropped
 * sample can miss every stall. The machines that judge those are therefore the same for every seed.
 */
#include "checks.h"

#include "grader/checks/drawing.h"
#include "grader/checks/kernel_step.h"
#include "grader/checks/summary.h"

#define BENCH_CHECKS "warmup sink samples batching median p95"

enum {
    DRAWN_KERNELS = 3,
};

void review_result(struct review *review, const struct run *run, unsigned kernel)
{
    const struct result *result = &RUN_OUTPUT(run, struct answer)->results[kernel];
    struct trace *trace = &review->trace;
    TRACE_SAMPLES(trace, run, kernel, result->samples, SAMPLE_COUNT);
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
                                            .scenario = *scenario,
                                            .name_step = kernel_step_name});
}

static void judge_record(struct judge *judge, const struct review *review)
{
    finding_judge(judge, "sink", review->sink);
    finding_judge(judge, "samples", review->samples);
}

/* The two fields are judged by the student's own samples. Invented ones would fit any constant. */
static bool has_invented_samples(const struct trace *trace)
{
    for (size_t i = 0; i < trace->count; i++) {
        const struct traced_sample *sample = &trace->samples[i];
        if (sample->claimed.calls > 0 && !trace_is_placed(sample))
            return true;
    }
    return false;
}

static void judge_report(struct judge *judge, const struct review *review)
{
    judge_record(judge, review);
    if (has_invented_samples(&review->trace)) {
        judge_waits_on(judge, "median", "samples");
        judge_waits_on(judge, "p95", "samples");
    }
    finding_judge(judge, "median", review->median);
    finding_judge(judge, "p95", review->p95);
}

/* What the drawn kernels showed. It is judged last, so that a message is of a fixed kernel if one
 * shows the same mistake. */
struct drawn_findings {
    struct finding warmup, batching, median, p95;
};

static void keep_first(struct finding *kept, struct finding finding)
{
    if (!kept->mistake)
        *kept = finding;
}

static void keep_findings(struct drawn_findings *drawn, const struct review *review)
{
    keep_first(&drawn->warmup, review->warmup);
    keep_first(&drawn->batching, sampling_short(&review->trace, SAMPLE_NS));
    keep_first(&drawn->median, review->median);
    keep_first(&drawn->p95, review->p95);
}

/* The first starts slow, and is steady by the end of a proper warm-up. The others' costs are drawn,
 * so that no figure and no batch can be written into the source. They are slow enough to add
 * little to the log. */
static void try_warming_kernel(struct judge *judge, struct drawn_findings *drawn)
{
    struct bl_random *random = judge_random(judge);
    struct scenario scenario = {.seed = bl_random_next(random),
                                .kernels = {{.cost_ns = 19800 + bl_random_below(random, 400),
                                             .jitter = 0.02,
                                             .tiers = {{4, .until_ns = 100 * MILLISECOND},
                                                       {2, .until_ns = 250 * MILLISECOND}}}}};
    for (unsigned kernel = 1; kernel <= DRAWN_KERNELS; kernel++)
        scenario.kernels[kernel] = (struct kernel_model){
            .cost_ns = drawing_size(judge_source_random(judge), 150 * MICROSECOND, 5 * MILLISECOND),
            .jitter = 0.02};
    const struct run *run = run_bench(judge, BENCH_CHECKS " timing", 1 + DRAWN_KERNELS, &scenario);
    if (!run)
        return;
    struct review reviews[1 + DRAWN_KERNELS], *warming = reviews;
    for (unsigned kernel = 0; kernel <= DRAWN_KERNELS; kernel++)
        review_result(&reviews[kernel], run, kernel);
    judge_record(judge, warming);
    /* A batch that was sized on cold code gets shorter, and that is the warm-up's fault. */
    if (finding_judge(judge, "warmup", warming->warmup))
        finding_judge(judge, "batching", sampling_short(&warming->trace, SAMPLE_NS));
    judge_timing(judge, reviews, 1 + DRAWN_KERNELS);
    for (unsigned kernel = 1; kernel <= DRAWN_KERNELS; kernel++)
        keep_findings(drawn, &reviews[kernel]);

    double times_ns[SAMPLE_COUNT];
    size_t count = trace_per_call_ns(&warming->trace, times_ns);
    judge_plot(judge, times_ns, count, trace_cost_ns(&warming->trace));
    if (warming->warmup.mistake)
        return;
    const struct traced_sample *first = trace_first(&warming->trace);
    judge_pass(judge, "warmup", "sampling began after %s (%s)",
               units_of(first->start.calls, "call").text,
               units_time((double)first->start.busy_ns).text);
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
    struct drawn_findings drawn = {0};
    try_warming_kernel(judge, &drawn);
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
    finding_judge(judge, "warmup", drawn.warmup);
    finding_judge(judge, "batching", drawn.batching);
    finding_judge(judge, "median", drawn.median);
    finding_judge(judge, "p95", drawn.p95);
    judge_pass(judge, "sink", "every result was consumed, the warm-up's too");
    judge_pass(judge, "samples", "all %d are real and apart, and no slow one was dropped",
               SAMPLE_COUNT);
    judge_pass(judge, "batching", "samples were long enough for kernels from 800 ns to 400 ms");
}
