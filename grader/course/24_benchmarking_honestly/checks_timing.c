/* The figures of bench() against the reference harness's, on steady machines. */
#include "checks.h"

#include "grader/checks/numbers.h"
#include "grader/checks/reference.h"

static const double tolerance = 0.05;

static bool has_cold_samples(const struct trace *trace)
{
    for (const struct traced_sample *sample = trace->samples;
         sample < trace->samples + trace->count; sample++)
        if (trace_is_placed(sample) && sample->end.cold_calls > sample->start.cold_calls)
            return true;
    return false;
}

void judge_timing(struct judge *judge, const struct review *reviews, unsigned count)
{
    bool medians_agree = true, p95s_agree = true, are_backed = true;
    for (const struct review *review = reviews; review < reviews + count; review++) {
        const struct trace *trace = &review->trace;
        const struct result *yours = &RUN_OUTPUT(trace->run, struct answer)->results[trace->kernel];
        struct bl_measurement reference =
            reference_measure(&trace->run->scenario, trace->kernel,
                              &(struct bl_plan){WARMUP_NS, WARMUP_CALLS, SAMPLE_NS, SAMPLE_COUNT});
        medians_agree &= numbers_within(yours->median_ns, reference.median_ns, tolerance);
        p95s_agree &= numbers_within(yours->p95_ns, reference.p95_ns, tolerance);
        are_backed &= !review->samples.mistake;
        struct long_phrase figures = finding_phrase(
            "median: yours %s, reference %s, true cost %s\np95: yours %s, reference %s",
            units_time(yours->median_ns).text, units_time(reference.median_ns).text,
            units_time(trace_cost_ns(trace)).text, units_time(yours->p95_ns).text,
            units_time(reference.p95_ns).text);
        bool is_slow = yours->median_ns > reference.median_ns || yours->p95_ns > reference.p95_ns;
        if (!medians_agree || !p95s_agree)
            judge_fail(
                judge, "timing", "skewed",
                "%s\nOn this steady machine they should agree within 5%%.%s", figures.text,
                is_slow && has_cold_samples(trace)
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
