/* Whether every result was consumed, and if not, which were missed. */
#include "grader/base/units.h"
#include "grader/checks/sampling.h"

#include <inttypes.h>

#define WHY "A compiler may delete work whose result nobody uses."

struct partial_sums {
    uint64_t last, xor;
    uint64_t missing_first; /* the sink is the sum of all but this many calls at the start */
    uint64_t only_first;    /* or of only this many */
    bool skips_discarded;   /* or of the samples and some calls at the start */
};

static uint64_t sum_in_samples(const struct trace *trace)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < trace->count; i++)
        if (trace_is_placed(&trace->samples[i]))
            sum += trace->samples[i].end.sum - trace->samples[i].start.sum;
    return sum;
}

static struct partial_sums match_partial_sums(const struct trace *trace, uint64_t sink)
{
    struct partial_sums sums = {0};
    uint64_t total = trace->run->sums[trace->kernel], sampled = sum_in_samples(trace);
    uint64_t sum = 0, calls = 0;
    FOR_EACH_EVENT(event, trace->run) {
        if (event->kind != EVENT_CALL || event->which != trace->kernel)
            continue;
        calls++;
        sum += event->value;
        sums.last = event->value;
        sums.xor ^= event->value;
        if (sink == total - sum)
            sums.missing_first = calls;
        if (sink == sum)
            sums.only_first = calls;
        sums.skips_discarded |= sink == sum + sampled;
    }
    return sums;
}

static bool is_carried_over(const struct trace *trace, uint64_t sink)
{
    for (unsigned kernel = 0; kernel <= trace->kernel; kernel++)
        sink -= trace->run->sums[kernel];
    return sink == 0;
}

struct finding sampling_unsunk(const struct trace *trace, uint64_t sink)
{
    uint64_t calls = trace->run->calls[trace->kernel], total = trace->run->sums[trace->kernel];
    if (calls == 0)
        return finding_of("never_called", "The kernel was never called, so nothing was consumed.");
    if (sink == total)
        return NO_FINDING;
    struct phrase results = units_of(calls, "result");
    if (sink == 0)
        return finding_of("unused", "The kernel returned %s, and sink is 0. " WHY, results.text);
    struct partial_sums sums = match_partial_sums(trace, sink);
    if (sink == sums.last)
        return finding_of("last_only", "sink is only the last of the kernel's %s. " WHY,
                          results.text);
    if (sink == sums.xor)
        return finding_of("xor",
                          "sink is the XOR of the kernel's %s, not their sum. Equal results "
                          "cancel under XOR, so it cannot show that they were computed.",
                          results.text);
    if ((uint32_t)sink == (uint32_t)total)
        return finding_of("narrow",
                          "Only the low 32 bits of sink are right. Keep the sum in a uint64_t, or "
                          "the work behind the other bits goes unused.");
    const struct traced_sample *first = trace_first(trace);
    if (sums.missing_first > 0 && (!first || sums.missing_first > first->start.calls))
        return finding_of("earlier_dropped", "sink holds only the last %s of the kernel's %s. " WHY,
                          units_count(calls - sums.missing_first).text, results.text);
    if (sums.missing_first > 0)
        return finding_of("warmup_dropped",
                          "sink leaves out the first %s of the kernel's %s. The warm-up's results "
                          "count too, or the optimiser is free to delete the warm-up.",
                          units_count(sums.missing_first).text, results.text);
    if (sums.only_first > 0)
        return finding_of("samples_dropped",
                          "sink holds only the first %s of the kernel's %s. " WHY,
                          units_count(sums.only_first).text, results.text);
    if (sums.skips_discarded || sink == sum_in_samples(trace))
        return finding_of("batches_dropped",
                          "sink leaves out calls that are in no sample. Add up all %s, those of "
                          "trial batches too. " WHY,
                          results.text);
    return finding_of(
        "wrong_sum", "sink is %" PRIu64 ", but the kernel's %s add up to %" PRIu64 ".%s", sink,
        results.text, total,
        is_carried_over(trace, sink) ? " The rest is the sum for the kernels that were measured "
                                       "before it. Start from 0 each time."
                                     : "");
}
