#include "grader/checks/trace.h"

#include <stdlib.h>
#include <string.h>

struct wanted {
    uint64_t reading_ns;
    struct moment *moment;
};

static int by_start(const void *left, const void *right)
{
    const struct traced_sample *a = left, *b = right;
    if (a->claimed.start_ns != b->claimed.start_ns)
        return a->claimed.start_ns < b->claimed.start_ns ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

static int by_reading(const void *left, const void *right)
{
    uint64_t a = ((const struct wanted *)left)->reading_ns;
    uint64_t b = ((const struct wanted *)right)->reading_ns;
    return (a > b) - (a < b);
}

/* Readings mostly rise, so the search carries on from where the last one ended. */
static size_t seek(const struct wanted *wanted, size_t count, size_t place, uint64_t reading_ns)
{
    while (place > 0 && wanted[place - 1].reading_ns >= reading_ns)
        place--;
    while (place < count && wanted[place].reading_ns < reading_ns)
        place++;
    return place;
}

static void note_reading(const struct trace *trace, const struct event *event, struct moment now,
                         struct moment *moment)
{
    if (moment->found && trace->run->processes[moment->process].calls[trace->kernel] > 0)
        return;
    now.source = (enum clock_source)event->which;
    now.process = event->process;
    now.at_ns = event->end_ns;
    now.calls = event->machine->kernels[trace->kernel].calls;
    now.busy_ns = event->machine->kernels[trace->kernel].busy_ns;
    *moment = now;
}

static void find_readings(const struct trace *trace, const struct wanted *wanted, size_t count)
{
    struct moment now = {.found = true};
    size_t place = 0;
    struct replay *replay = run_replay(trace->run);
    for (const struct event *event; (event = replay_next(replay));) {
        if (event->kind == EVENT_CALL && event->which == trace->kernel) {
            now.cold_calls += event->cold;
            now.sum += event->value;
        } else if (event->kind == EVENT_READ) {
            now.readings++;
            place = seek(wanted, count, place, event->value);
            for (size_t i = place; i < count && wanted[i].reading_ns == event->value; i++)
                note_reading(trace, event, now, wanted[i].moment);
        }
        if (event->kind == EVENT_END)
            continue; /* the parent's time is another */
        place = seek(wanted, count, place, machine_peek(event->machine, SOURCE_NOW) + 1);
        struct stretch stretch =
            replay_skip(replay, place < count ? wanted[place].reading_ns : UINT64_MAX);
        now.readings += stretch.readings;
        now.cold_calls += stretch.kernel == trace->kernel && stretch.cold ? stretch.calls : 0;
        now.sum += stretch.kernel == trace->kernel ? stretch.sum : 0;
    }
    replay_close(replay);
}

static void sum_up(struct trace *trace)
{
    trace->cost_ns = (double)trace->run->scenario.kernels[trace->kernel].cost_ns;
    for (size_t i = 0; i < trace->count; i++) {
        struct traced_sample *sample = &trace->samples[i];
        struct moment start = sample->start, end = sample->end;
        sample->is_placed =
            start.found && end.found && start.process == end.process && start.at_ns < end.at_ns;
        trace->cold_count += sample->is_placed && end.cold_calls > start.cold_calls;
        if (start.found && !trace->first)
            trace->first = sample;
        struct claimed_sample claimed = sample->claimed;
        if (claimed.calls > 0 && claimed.end_ns > claimed.start_ns)
            trace->per_call_ns[trace->timed_count++] =
                (double)(claimed.end_ns - claimed.start_ns) / (double)claimed.calls;
    }
}

void trace_samples(struct trace *trace, const struct run *run, unsigned kernel, const void *samples,
                   size_t count)
{
    *trace = (struct trace){.run = run, .kernel = kernel, .count = count};
    for (size_t i = 0; i < count; i++) {
        struct traced_sample *sample = &trace->samples[i];
        sample->index = i;
        memcpy(&sample->claimed, (const char *)samples + i * sizeof sample->claimed,
               sizeof sample->claimed);
    }
    qsort(trace->samples, count, sizeof *trace->samples, by_start);

    struct wanted wanted[2 * TRACE_SAMPLE_LIMIT];
    for (size_t i = 0; i < count; i++) {
        struct traced_sample *sample = &trace->samples[i];
        wanted[2 * i] = (struct wanted){sample->claimed.start_ns, &sample->start};
        wanted[2 * i + 1] = (struct wanted){sample->claimed.end_ns, &sample->end};
    }
    qsort(wanted, 2 * count, sizeof *wanted, by_reading);
    find_readings(trace, wanted, 2 * count);
    sum_up(trace);
}
