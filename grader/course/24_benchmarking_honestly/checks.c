/* Exercise 24. Every rule is a shared check; this folder only chooses the machines. */
#include "grader/checks/exercise.h"
#include "grader/checks/isolation.h"
#include "grader/checks/summary.h"
#include "harness/running/measure.h"
#include "protocol.h"

#include <signal.h>

static_assert((int)CASE_LIMIT <= (int)KERNEL_LIMIT, "each case is a kernel of the scenario");
static_assert((int)SAMPLE_COUNT <= TRACE_SAMPLE_LIMIT, "the samples must fit a trace");
static_assert(WARMUP_NS >= 300 * MILLISECOND, "the warming kernel must be steady by then");
static_assert(SAMPLE_NS <= 10 * MILLISECOND, "a stall must outlast a sample many times over");

/* What is wrong with one result, for the rules that hold on any machine. */
struct review {
    struct trace trace;
    struct finding warmup, batching, sink, samples, median, p95;
};

/* The figures of bench() against the reference harness's, on steady machines. */

static const double tolerance = 0.05;

/* Reference timing behaviour: the harness measuring the scenario that the student measured. */

struct simulation {
    struct machine machine;
    unsigned kernel;
};

static uint64_t run_calls(void *context, uint64_t calls)
{
    struct simulation *simulation = context;
    uint64_t sum = 0;
    while (calls-- > 0)
        sum += machine_call(&simulation->machine, simulation->kernel).result;
    return sum;
}

static uint64_t read_clock(void *context)
{
    return machine_read(&((struct simulation *)context)->machine, SOURCE_NOW);
}

static struct bl_measurement measure_reference(const struct trace *trace)
{
    static const struct bl_plan plan = {WARMUP_NS, WARMUP_CALLS, SAMPLE_NS, SAMPLE_COUNT};
    struct simulation simulation = {.kernel = trace->kernel};
    machine_start(&simulation.machine, &trace->run->scenario);
    double per_call_ns[SAMPLE_COUNT];
    return bl_measure(&(struct bl_subject){run_calls, read_clock, &simulation}, &plan, per_call_ns);
}

/* The first review is the one that a pass shows. One figure that is right throughout earns part. */
static void judge_timing(struct judge *judge, const struct review *reviews, unsigned count)
{
    bool medians_agree = true, p95s_agree = true, are_backed = true;
    for (const struct review *review = reviews; review < reviews + count; review++) {
        const struct trace *trace = &review->trace;
        const struct result *yours = &RUN_OUTPUT(trace->run, struct answer)->results[trace->kernel];
        struct bl_measurement reference = measure_reference(trace);
        medians_agree &= numbers_within(yours->median_ns, reference.median_ns, tolerance);
        p95s_agree &= numbers_within(yours->p95_ns, reference.p95_ns, tolerance);
        are_backed &= !review->samples.mistake;
        struct long_phrase figures = finding_phrase(
            "median: yours %s, reference %s, true cost %s\np95: yours %s, reference %s",
            AS_TIME(yours->median_ns), AS_TIME(reference.median_ns), AS_TIME(trace->cost_ns),
            AS_TIME(yours->p95_ns), AS_TIME(reference.p95_ns));
        bool is_slow = yours->median_ns > reference.median_ns || yours->p95_ns > reference.p95_ns;
        if (!medians_agree || !p95s_agree)
            judge_fail(
                judge, "timing", "skewed",
                "%s\nOn this steady machine they should agree within 5%%.%s", figures.text,
                is_slow && trace->cold_count > 0
                    ? " Your samples hold cold calls, which make code look slower than it is."
                    : "");
        else if (!are_backed)
            judge_fail(judge, "timing", "untrue_samples",
                       "%s\nThe figures agree, but they count only when true samples back them.",
                       figures.text);
        else if (review == reviews)
            judge_pass(judge, "timing", "%s", figures.text);
    }
    if ((medians_agree || p95s_agree) && are_backed)
        judge_award(judge, "timing", 7);
}

/* bench(), on four machines. A wrong median or p95 can come out right by luck, and a dropped
 * sample can miss every stall. The machines that judge those are therefore the same for every seed.
 */

#define BENCH_CHECKS "warmup sink samples batching median p95"

enum {
    DRAWN_KERNELS = 3,
    CRASHING_CASE = 1,
    /* Under 1% of a call of 20 µs, and slow enough that watching the clock does not fill the log.
     */
    READ_NS = 150,
};

static void review_result(struct review *review, const struct run *run, unsigned kernel)
{
    const struct result *result = &RUN_OUTPUT(run, struct answer)->results[kernel];
    struct trace *trace = &review->trace;
    trace_samples(trace, run, kernel, result->samples, SAMPLE_COUNT);

    review->warmup = sampling_cold(trace, WARMUP_NS, WARMUP_CALLS);
    review->batching = sampling_short(trace, SAMPLE_NS);
    review->sink = sampling_unsunk(trace, result->sink);
    review->samples = sampling_untrue(trace);
    review->median = summary_misreported(SUMMARY_MEDIAN, "median_ns", result->median_ns, trace);
    review->p95 = summary_misreported(SUMMARY_P95, "p95_ns", result->p95_ns, trace);
}

/* A scenario that names no jitter gets 2%, and one that names no clock gets READ_NS. */
static const struct run *run_bench(struct judge *judge, const char *checks, unsigned kernel_count,
                                   struct scenario scenario)
{
    for (unsigned kernel = 0; kernel < kernel_count; kernel++)
        if (scenario.kernels[kernel].jitter == 0)
            scenario.kernels[kernel].jitter = 0.02;
    if (scenario.clock.read_ns == 0)
        scenario.clock.read_ns = READ_NS;
    return judge_run(judge, &(struct trial){.function = "bench()",
                                            .checks = checks,
                                            TRIAL_INPUT(kernel_count),
                                            .scenario = scenario,
                                            .name_step = finding_name_kernel});
}

/* The first starts slow, and is steady by the end of a proper warm-up. The others' costs are drawn,
 * so that no figure and no batch can be written into the source. They are slow enough to add
 * little to the log. Returns true if the student waited in place of warming up. */
static bool try_warming_kernel(struct judge *judge, struct review *drawn)
{
    struct bl_random *random = judge_random(judge);
    struct scenario scenario = {.seed = bl_random_next(random),
                                .kernels = {{.cost_ns = 19800 + bl_random_below(random, 400),
                                             .tiers = {{4, .until_ns = 100 * MILLISECOND},
                                                       {2, .until_ns = 250 * MILLISECOND}}}}};
    for (unsigned kernel = 1; kernel <= DRAWN_KERNELS; kernel++)
        scenario.kernels[kernel].cost_ns =
            drawing_size(judge_source_random(judge), 150 * MICROSECOND, 5 * MILLISECOND);
    const struct run *run = run_bench(judge, BENCH_CHECKS " timing", 1 + DRAWN_KERNELS, scenario);
    if (!run) {
        /* bench_all calls bench, and would only be lost in the same way. */
        judge_waits_on(judge, "isolation", "samples");
        return false;
    }
    struct review reviews[1 + DRAWN_KERNELS], *warming = reviews;
    for (unsigned kernel = 0; kernel <= DRAWN_KERNELS; kernel++)
        review_result(&reviews[kernel], run, kernel);
    finding_judge(judge, "sink", warming->sink);
    finding_judge(judge, "samples", warming->samples);
    /* A batch that was sized on cold code gets shorter, and that is the warm-up's fault. */
    if (finding_judge(judge, "warmup", warming->warmup))
        finding_judge(judge, "batching", warming->batching);
    judge_timing(judge, reviews, 1 + DRAWN_KERNELS);
    for (const struct review *review = reviews + 1; review <= reviews + DRAWN_KERNELS; review++) {
        drawn->warmup = finding_first(drawn->warmup, review->warmup);
        drawn->batching = finding_first(drawn->batching, review->batching);
        drawn->median = finding_first(drawn->median, review->median);
        drawn->p95 = finding_first(drawn->p95, review->p95);
    }

    judge_plot(judge, warming->trace.per_call_ns, warming->trace.timed_count,
               warming->trace.cost_ns);
    const struct traced_sample *first = warming->trace.first;
    if (!warming->warmup.mistake)
        judge_pass(judge, "warmup", "sampling began after %s (%s)",
                   AS_MANY(first->start.calls, "call"), AS_TIME(first->start.busy_ns));
    return warming->warmup.mistake && strcmp(warming->warmup.mistake, "waited") == 0;
}

static void try_kernels(struct judge *judge, const char *checks, unsigned count,
                        struct scenario scenario)
{
    const struct run *run = run_bench(judge, checks, count, scenario);
    for (unsigned kernel = 0; run && kernel < count; kernel++) {
        struct review review;
        review_result(&review, run, kernel);
        finding_judge(judge, "sink", review.sink);
        finding_judge(judge, "samples", review.samples);
        /* The two fields are judged by the student's own samples. Invented ones would fit any
         * constant.
         */
        for (size_t i = 0; i < SAMPLE_COUNT; i++)
            if (review.trace.samples[i].claimed.calls > 0 && !review.trace.samples[i].is_placed)
                judge_waits_on(judge, "median p95", "samples");
        finding_judge(judge, "median", review.median);
        finding_judge(judge, "p95", review.p95);

        if (scenario.kernels[kernel].pause_every == 0) {
            finding_judge(judge, "warmup", review.warmup);
            finding_judge(judge, "batching", review.batching);
        } else if (!review.samples.mistake) {
            finding_judge(judge, "samples", sampling_dropped(&review.trace));
        }
    }
}

/* Two rhythms, so that a filter which spares the stalls of one still drops those of the other. */
static void try_stalling_kernels(struct judge *judge)
{
    struct scenario scenario = {.kernels = {{.cost_ns = 100 * MICROSECOND, .pause_every = 700},
                                            {.cost_ns = 12700 * MICROSECOND, .pause_every = 7}}};
    for (unsigned kernel = 0; kernel < 2; kernel++) {
        scenario.kernels[kernel].pause_ns = 150 * MILLISECOND;
        scenario.kernels[kernel].pause_growth_ns = 20 * MILLISECOND;
    }
    try_kernels(judge, "samples", 2, scenario);
}

static void judge_bench(struct judge *judge)
{
    /* The first of what the drawn kernels showed. It is judged last, so that a message is of a
     * fixed kernel if one shows the same mistake. */
    struct review drawn = {0};
    bool only_waits = try_warming_kernel(judge, &drawn);
    /* This jitter makes a call take 784 to 817 ns, so that the mean has a fraction to lose. Such a
     * kernel needs a quick clock, and watching that would fill the log and cost every check. */
    if (!only_waits)
        try_kernels(judge, BENCH_CHECKS, 1,
                    (struct scenario){.kernels = {{.cost_ns = 800, .jitter = 0.0206}},
                                      .clock = {.read_ns = 4}});
    /* Later calls show what the first left behind in a static variable. One call of the first
     * kernel and four of the third fall just short of a sample. */
    try_kernels(judge, BENCH_CHECKS, 3,
                (struct scenario){.kernels = {{.cost_ns = 5500 * MICROSECOND},
                                              {.cost_ns = 400 * MILLISECOND},
                                              {.cost_ns = 2100 * MICROSECOND}}});
    try_stalling_kernels(judge);
    finding_judge(judge, "warmup", drawn.warmup);
    finding_judge(judge, "batching", drawn.batching);
    finding_judge(judge, "median", drawn.median);
    finding_judge(judge, "p95", drawn.p95);
    judge_pass(judge, "samples", "all %d are real and apart, and no slow one was dropped",
               SAMPLE_COUNT);
}

/* bench_all(), with cases that slow each other down, with a lone case, and with one that crashes.
 */

static const struct run *run_bench_all(struct judge *judge, unsigned count, enum fate fate,
                                       const char *when)
{
    struct trial trial = {.function = "bench_all()",
                          .checks = "isolation",
                          .entry = ENTRY_BENCH_ALL,
                          TRIAL_INPUT(count),
                          .scenario.clock.read_ns = READ_NS,
                          .when = when};
    for (unsigned i = 0; i < count; i++)
        trial.scenario.kernels[i] = (struct kernel_model){
            .cost_ns = (uint64_t)(900 + 130 * i) * MICROSECOND, .jitter = 0.02, .leak = 1.5};
    trial.scenario.kernels[CRASHING_CASE].fate = fate;
    trial.scenario.kernels[CRASHING_CASE].fate_code = SIGKILL;
    return judge_run(judge, &trial);
}

/* The part of a result that bench gets right when it is called directly, but not here. The figures
 * and the warm-up are judged by the samples, so the samples come first. */
static const char *spoiled_part(struct judge *judge, const struct review *review)
{
    bool sink = review->sink.mistake && !judge_has_failed(judge, "sink");
    if (review->samples.mistake && !judge_has_failed(judge, "samples"))
        return sink ? "samples and its sink" : "samples";
    if (sink)
        return "sink";
    if (review->median.mistake && !judge_has_failed(judge, "median"))
        return "median_ns";
    if (review->p95.mistake && !judge_has_failed(judge, "p95"))
        return "p95_ns";
    return review->warmup.mistake && !judge_has_failed(judge, "warmup") ? "warm-up" : NULL;
}

static struct finding lost_result(struct judge *judge, const struct run *run, unsigned i)
{
    const struct result *result = &RUN_OUTPUT(run, struct answer)->results[i];
    const unsigned char *bytes = (const unsigned char *)result;
    bool is_blank = memcmp(bytes, bytes + 1, sizeof *result - 1) == 0; /* every byte is the same */
    /* If bench itself returns zeros, nothing was lost on the way. */
    bool bench_is_blank = judge_has_failed(judge, "samples") && judge_has_failed(judge, "median");
    if (is_blank && (bytes[0] == UNWRITTEN || !bench_is_blank))
        return finding_of(
            "result_lost",
            "cases[%u] ran in a child, but nothing that it measured reached the caller's out[%u]. "
            "A child has its own copy of the memory. Its result comes back only through a pipe, or "
            "through memory that was mapped with MAP_SHARED before the fork.",
            i, i);
    for (unsigned other = 0; other < CASE_LIMIT; other++)
        if (other != i && run->calls[other] > 0 && result->sink == run->sums[other])
            return finding_of("results_mixed_up", "out[%u] holds the result of cases[%u].", i,
                              other);
    struct review review;
    review_result(&review, run, i);
    const char *part = spoiled_part(judge, &review);
    if (!part)
        return NO_FINDING;
    return finding_of("result_spoiled",
                      "out[%u] is not what one call of bench(cases[%u], now) returns: it goes "
                      "wrong in its %s. bench() gets that right when it is called directly.",
                      i, i, part);
}

static bool judge_healthy_cases(struct judge *judge, unsigned count)
{
    const struct run *run =
        run_bench_all(judge, count, FATE_RETURNS, finding_phrase("with n = %u", count).text);
    if (run && count == 1 && run->process_count == 1)
        judge_fail(judge, "isolation", "lone_case",
                   "With n = 1 the case ran in the caller's process. It needs a child too, or its "
                   "mess stays with the caller, and a crash ends the whole program.");
    if (!run || !finding_judge(judge, "isolation", isolation_escaped(run)) ||
        !finding_judge(judge, "isolation", isolation_unfresh(run, count)))
        return false;
    judge_award(judge, "isolation", 5);
    finding_judge(judge, "isolation", isolation_overlapped(run));
    finding_judge(judge, "isolation", isolation_unreaped(run));
    for (unsigned i = 0; i < count; i++)
        finding_judge(judge, "isolation", lost_result(judge, run, i));
    int returned = RUN_OUTPUT(run, struct answer)->returned;
    if (returned != 0)
        judge_fail(judge, "isolation", "false_alarm",
                   "Every case ended normally, but bench_all() returned %d, not 0.", returned);
    return !judge_has_failed(judge, "isolation");
}

/* Comes last, so that it does not charge again for what is wrong with bench. */
static void judge_bench_all(struct judge *judge)
{
    if (!judge_healthy_cases(judge, CASE_LIMIT) || !judge_healthy_cases(judge, 1))
        return;
    judge_award(judge, "isolation", 10);
    const struct run *run =
        run_bench_all(judge, CASE_LIMIT, FATE_CRASHES, "after cases[1] crashed");
    if (!run)
        return;
    int returned = RUN_OUTPUT(run, struct answer)->returned;
    if (returned != -1)
        judge_fail(judge, "isolation", "crash_ignored",
                   "cases[%d] was killed by a signal (SIGKILL), but bench_all() returned %d, not "
                   "-1. Its caller would publish a figure that was never measured.",
                   CRASHING_CASE, returned);
    if (run->calls[CRASHING_CASE] > 1)
        judge_fail(judge, "isolation", "crash_retried",
                   "cases[%d] crashed, and was run again. It gets one process: a retry would hide "
                   "a crash that comes only now and then.",
                   CRASHING_CASE);
    finding_judge(judge, "isolation", isolation_overlapped(run));
    if (isolation_unreaped(run).mistake)
        judge_fail(judge, "isolation", "zombie",
                   "cases[%d] crashed, and bench_all() returned with a child that no wait had "
                   "returned. It stays behind as a zombie.",
                   CRASHING_CASE);
}

static void judge_stopwatch(struct judge *judge)
{
    if (summary_judge(judge, SUMMARY_MEDIAN, ENTRY_MEDIAN, SUMMARY_ONE_CHECK("median")))
        judge_award(judge, "median", 5);
    if (summary_judge(judge, SUMMARY_P95, ENTRY_P95, SUMMARY_ONE_CHECK("p95")))
        judge_award(judge, "p95", 7);
    judge_bench(judge);
    if (!judge_has_failed(judge, "isolation"))
        judge_bench_all(judge);
}

const struct grading grading = {
    .functions = {"median", "p95", "bench", "bench_all"},
    .checks = {{"median", .points = 10, .chapter = "book/15_median.md",
                .pass = "median() is right, and median_ns is that of your samples"},
               {"p95", .points = 15, .chapter = "book/16_p95.md",
                .pass = "p95() is right, and p95_ns is that of your samples"},
               {"warmup", .points = 15, .chapter = "book/11_warm_up.md"},
               {"sink", .points = 10, .chapter = "book/06_dead_code.md",
                .pass = "every result was consumed, the warm-up's too"},
               {"samples", .points = 10},
               {"batching", .points = 10, .chapter = "book/05_batching.md",
                .pass = "samples were long enough for kernels from 800 ns to 400 ms"},
               {"timing", .points = 15},
               {"isolation", .points = 15, .chapter = "book/20_fresh_process.md",
                .pass = "each case had a fresh process, and a crash was reported"}},
    .judge = judge_stopwatch,
};
