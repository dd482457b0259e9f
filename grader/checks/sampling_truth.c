/* Whether the reported samples are what happened. */
#include "grader/base/units.h"
#include "grader/checks/sampling.h"

static struct finding unfilled(const struct trace *trace)
{
    size_t empty = 0;
    for (size_t i = 0; i < trace->count; i++)
        empty += trace->samples[i].claimed.start_ns == 0 && trace->samples[i].claimed.end_ns == 0;
    if (empty == 0)
        return NO_FINDING;
    if (trace->count == 1)
        return finding_of("missing", "The sample holds no clock readings.");
    return finding_of("missing",
                      "%zu of the %zu samples %s no clock readings. A figure can be trusted only "
                      "as far as the samples behind it can be inspected.",
                      empty, trace->count, empty == 1 ? "holds" : "hold");
}

static struct finding unreal(const struct traced_sample *sample)
{
    struct claimed_sample claimed = sample->claimed;
    if (!sample->start.found || !sample->end.found)
        return finding_of(
            "not_a_reading",
            "samples[%zu].%s is %s, which now() never returned. A sample holds both readings as "
            "they came.",
            sample->index, sample->start.found ? "end_ns" : "start_ns",
            units_count(sample->start.found ? claimed.end_ns : claimed.start_ns).text);
    enum clock_source source =
        sample->start.source != SOURCE_NOW ? sample->start.source : sample->end.source;
    if (source != SOURCE_NOW)
        return finding_of("other_clock",
                          "samples[%zu] was timed with %s. Take all times from now(): the caller "
                          "chooses the clock, and two clocks' readings cannot be compared.",
                          sample->index, machine_source_name(source));
    if (!trace_is_placed(sample))
        return finding_of("backwards", "samples[%zu] does not end after it starts.", sample->index);
    uint64_t calls = sample->end.calls - sample->start.calls;
    if (calls == 0)
        return finding_of("no_calls",
                          "The kernel was never called between the two readings of samples[%zu], "
                          "so it timed only the clock.",
                          sample->index);
    if (calls != claimed.calls)
        return finding_of("wrong_count",
                          "samples[%zu] claims %s, but its two readings have %s between them. "
                          "The time is divided by that count, so the figure is off as well.",
                          sample->index, units_of(claimed.calls, "call").text,
                          units_count(calls).text);
    return NO_FINDING;
}

static struct finding shared(const struct traced_sample *earlier, const struct traced_sample *later)
{
    if (later->claimed.start_ns >= earlier->claimed.end_ns)
        return NO_FINDING;
    if (later->claimed.start_ns == earlier->claimed.start_ns &&
        later->claimed.end_ns == earlier->claimed.end_ns)
        return finding_of("repeated",
                          "samples[%zu] and samples[%zu] are the same sample. Copies agree "
                          "perfectly, and say no more than one does.",
                          earlier->index, later->index);
    return finding_of("overlap",
                      "samples[%zu] starts %s before samples[%zu] ends. Calls that count twice "
                      "make samples agree more than they should. Start each from a new reading.",
                      later->index,
                      units_time((double)(earlier->claimed.end_ns - later->claimed.start_ns)).text,
                      earlier->index);
}

struct finding sampling_untrue(const struct trace *trace)
{
    struct finding finding = unfilled(trace);
    for (size_t i = 0; i < trace->count && !finding.mistake; i++)
        finding = unreal(&trace->samples[i]);
    for (size_t i = 1; i < trace->count && !finding.mistake; i++)
        finding = shared(&trace->samples[i - 1], &trace->samples[i]);
    return finding;
}
