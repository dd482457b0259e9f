/* Whether the reported samples are what happened, and all of it. */
#include "grader/base/units.h"
#include "grader/checks/sampling.h"

#include <inttypes.h>

static struct finding unfilled(const struct trace *trace)
{
    size_t empty = 0;
    for (size_t i = 0; i < trace->count; i++)
        empty += trace->samples[i].claimed.start_ns == 0 && trace->samples[i].claimed.end_ns == 0;
    if (empty == 0)
        return NO_FINDING;
    return finding_of("missing",
                      "%zu of the %zu samples %s no clock readings. A figure can be trusted only "
                      "as far as the samples behind it can be inspected.",
                      empty, trace->count, empty == 1 ? "holds" : "hold");
}

static struct finding unreal(const struct traced_sample *sample)
{
    struct claimed_sample claimed = sample->claimed;
    if (!sample->start.found || !sample->end.found)
        return finding_of("not_a_reading",
                          "samples[%zu].%s is not a value that now() returned while this kernel "
                          "was measured. Store both readings as they came, not a duration, an "
                          "offset or a corrected time.",
                          sample->index, sample->start.found ? "end_ns" : "start_ns");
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

static bool is_sampled(const struct trace *trace, const struct event *call)
{
    for (size_t i = 0; i < trace->count; i++)
        if (trace->samples[i].start.at_ns <= call->start_ns &&
            call->end_ns <= trace->samples[i].end.at_ns)
            return true;
    return false;
}

struct finding sampling_dropped(const struct trace *trace)
{
    /* Someone whose samples are longer than a pause may honestly find a paused batch too short. */
    uint64_t shortest_ns = UINT64_MAX;
    for (size_t i = 0; i < trace->count; i++)
        if (trace->samples[i].end.at_ns - trace->samples[i].start.at_ns < shortest_ns)
            shortest_ns = trace->samples[i].end.at_ns - trace->samples[i].start.at_ns;

    uint64_t pauses = 0, dropped = 0, example_ns = 0, stretch_start_ns = 0, pending = 0;
    FOR_EACH_EVENT(event, trace->run) {
        if (event->kind == EVENT_READ || event->kind == EVENT_END) {
            dropped += event->end_ns - stretch_start_ns >= shortest_ns ? pending : 0;
            stretch_start_ns = event->end_ns;
            pending = 0;
        } else if (event->kind == EVENT_CALL && event->which == trace->kernel && event->paused &&
                   event->start_ns >= trace->samples[0].start.at_ns) {
            pauses++;
            pending += !is_sampled(trace, event);
            if (pending > 0 && dropped == 0)
                example_ns = event->end_ns - event->start_ns;
        }
    }
    if (dropped == 0)
        return NO_FINDING;
    return finding_of("dropped_slow",
                      "The machine stalled %s after your first sample began, and %" PRIu64
                      " of those slow calls (one took %s) %s in no sample. Users wait through "
                      "stalls too, and the p95 is there to show them. Keep every sample that is "
                      "long enough, and make no call outside one.",
                      units_of(pauses, "time").text, dropped, units_time((double)example_ns).text,
                      dropped == 1 ? "is" : "are");
}
