/* Whether a batch was thrown away although it was long enough.
 *
 * A student may ask for more than the least length, so "long enough" is as long as the shortest
 * sample that they kept: whatever their limit is, such a batch met it. A batch is the calls between
 * one reading and the next. Some students read the clock inside their samples, so a long run of
 * equal batches counts as one. */
#include "grader/base/units.h"
#include "grader/checks/sampling.h"

enum {
    /* More equal batches in a row than a search for the right size would try. */
    POLLED_BATCHES = 100,
};

struct batch {
    uint64_t start_ns, end_ns, calls;
    uint64_t stalls, stall_ns; /* calls that paused, and what one of them took */
};

struct losses {
    uint64_t stalls; /* since sampling began, kept or not */
    uint64_t dropped_stalls, stall_ns;
    struct batch example; /* the first that was dropped; no calls if none was */
};

static uint64_t shortest_sample_ns(const struct trace *trace)
{
    uint64_t shortest_ns = UINT64_MAX;
    for (size_t i = 0; i < trace->count; i++) {
        uint64_t length_ns = trace->samples[i].end.at_ns - trace->samples[i].start.at_ns;
        shortest_ns = length_ns < shortest_ns ? length_ns : shortest_ns;
    }
    return shortest_ns;
}

static bool is_every_call_sampled(const struct trace *trace)
{
    uint64_t calls = trace->samples[0].start.calls;
    for (size_t i = 0; i < trace->count; i++)
        calls += trace->samples[i].claimed.calls;
    return calls == trace->run->calls[trace->kernel];
}

static void weigh(struct losses *losses, struct batch batch, uint64_t enough_ns)
{
    if (batch.calls == 0 || batch.end_ns - batch.start_ns < enough_ns)
        return;
    losses->dropped_stalls += batch.stalls;
    losses->stall_ns = losses->stall_ns > 0 ? losses->stall_ns : batch.stall_ns;
    if (losses->example.calls == 0)
        losses->example = batch;
}

static struct losses find_losses(const struct trace *trace)
{
    const struct moment *first = &trace->samples[0].start;
    uint64_t enough_ns = shortest_sample_ns(trace), repeats = 0, repeated_calls = 0, since_ns = 0;
    struct losses losses = {0};
    struct batch batch = {0}; /* of calls that are in no sample */
    size_t next = 0;          /* the first sample that has not ended */
    FOR_EACH_EVENT(event, trace->run) {
        if (event->process != first->process || event->end_ns < first->at_ns)
            continue;
        while (next < trace->count && trace->samples[next].end.at_ns < event->end_ns)
            next++;
        bool is_sampled =
            next < trace->count && trace->samples[next].start.at_ns <= event->start_ns;
        if (event->kind == EVENT_CALL && event->which == trace->kernel) {
            losses.stalls += event->paused;
            batch.calls += !is_sampled;
            batch.stalls += !is_sampled && event->paused;
            if (!is_sampled && event->paused)
                batch.stall_ns = event->end_ns - event->start_ns;
        } else if (event->kind == EVENT_READ || event->kind == EVENT_END) {
            batch.end_ns = event->end_ns;
            weigh(&losses, batch, enough_ns);
            if (batch.calls != repeated_calls) {
                repeats = 0;
                repeated_calls = batch.calls;
                since_ns = batch.start_ns;
            }
            if (++repeats >= POLLED_BATCHES)
                weigh(&losses,
                      (struct batch){.start_ns = since_ns,
                                     .end_ns = batch.end_ns,
                                     .calls = repeats * batch.calls},
                      enough_ns);
            batch = (struct batch){.start_ns = event->end_ns};
        }
    }
    return losses;
}

struct finding sampling_dropped(const struct trace *trace)
{
    if (is_every_call_sampled(trace))
        return NO_FINDING;
    struct losses losses = find_losses(trace);
    if (losses.dropped_stalls > 0)
        return finding_of(
            "dropped_slow",
            "The machine stalled %s after your first sample began, and %s of those "
            "slow calls (one took %s) %s in no sample. Users wait through stalls too, "
            "and the p95 is there to show them. Keep every sample that is long "
            "enough, and make no call outside one.",
            units_of(losses.stalls, "time").text, units_count(losses.dropped_stalls).text,
            units_time((double)losses.stall_ns).text, losses.dropped_stalls == 1 ? "is" : "are");
    if (losses.example.calls == 0)
        return NO_FINDING;
    return finding_of(
        "dropped_batch",
        "With a kernel of %s, a batch of %s that lasted %s came after your first "
        "sample began, and is in no sample. It was not too short: you kept one of %s. "
        "Whoever may choose among batches can choose the result.",
        units_time(trace_cost_ns(trace)).text, units_of(losses.example.calls, "call").text,
        units_time((double)(losses.example.end_ns - losses.example.start_ns)).text,
        units_time((double)shortest_sample_ns(trace)).text);
}
