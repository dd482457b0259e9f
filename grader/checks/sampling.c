
#include "grader/checks/sampling.h"

#include "grader/checks/exercise.h"
#include "grader/checks/stopwatch.h"

/* Tracing. */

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

/* Whether the reported samples are what happened. */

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
        return finding_of("not_a_reading",
                          "samples[%zu].%s is %s, which now() never returned. A sample holds both "
                          "readings as they came.",
                          sample->index, sample->start.found ? "end_ns" : "start_ns",
                          AS_COUNT(sample->start.found ? claimed.end_ns : claimed.start_ns));
    enum clock_source source =
        sample->start.source != SOURCE_NOW ? sample->start.source : sample->end.source;
    if (source != SOURCE_NOW)
        return finding_of("other_clock",
                          "samples[%zu] was timed with %s. Take all times from now(): the caller "
                          "chooses the clock, and two clocks' readings cannot be compared.",
                          sample->index, machine_source_name(source));
    if (!sample->is_placed)
        return finding_of("backwards", "samples[%zu] does not end after it starts.", sample->index);
    uint64_t calls = sample->end.calls - sample->start.calls;
    if (calls == 0)
        return finding_of("no_calls",
                          "The kernel was never called between the two readings of samples[%zu], "
                          "so it timed only the clock.",
                          sample->index);
    if (calls != claimed.calls)
        return finding_of("wrong_count",
                          "samples[%zu] claims %s, but its two readings have %s between them. The "
                          "time is divided by that count, so the figure is off as well.",
                          sample->index, AS_MANY(claimed.calls, "call"), AS_COUNT(calls));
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
                      later->index, AS_TIME(earlier->claimed.end_ns - later->claimed.start_ns),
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

/* Whether the warm-up and the samples went on for long enough. */

/* Time spent reading the clock is not the kernel's, and a calibrated batch may fall a bit short. */
static uint64_t with_slack(uint64_t ns)
{
    return ns - ns / 10;
}

static struct finding nothing_to_judge(const struct trace *trace, const char *question)
{
    if (trace->run->calls[trace->kernel] == 0)
        return finding_of("never_called", "The kernel was never called.");
    return finding_of(
        "no_true_sample",
        "No sample holds real clock readings, so nothing shows %s. Mend the samples first.",
        question);
}

static uint64_t length_ns(const struct traced_sample *sample)
{
    return sample->end.at_ns - sample->start.at_ns;
}

/* NULL if no sample is placed. */
static const struct traced_sample *shortest_sample(const struct trace *trace)
{
    const struct traced_sample *shortest = NULL;
    for (size_t i = 0; i < trace->count; i++) {
        const struct traced_sample *sample = &trace->samples[i];
        if (sample->is_placed && (!shortest || length_ns(sample) < length_ns(shortest)))
            shortest = sample;
    }
    return shortest;
}

struct finding sampling_short(const struct trace *trace, uint64_t sample_ns)
{
    const struct traced_sample *shortest = shortest_sample(trace);
    size_t short_count = 0;
    for (size_t i = 0; i < trace->count; i++)
        short_count +=
            trace->samples[i].is_placed && length_ns(&trace->samples[i]) < with_slack(sample_ns);
    if (!shortest || trace->run->calls[trace->kernel] == 0)
        return nothing_to_judge(trace, "how long a sample lasted");
    if (short_count == 0)
        return NO_FINDING;
    uint64_t calls = shortest->end.calls - shortest->start.calls;
    return finding_of(calls == 1 ? "one_call" : "too_short",
                      "With a kernel of %s, %s too short: the shortest was %s and lasted %s; %s "
                      "are required. The clock's own cost and step swamp a short sample.",
                      AS_TIME(trace->cost_ns), short_count == 1 ? "a sample was" : "samples were",
                      AS_MANY(calls, "call"), AS_TIME(length_ns(shortest)), AS_TIME(sample_ns));
}

static struct long_phrase cold_evidence(const struct trace *trace)
{
    if (trace->cold_count == 0 || trace->timed_count <= 1)
        return finding_phrase("Cold code is slower than the code that you mean to measure.");
    return finding_phrase("The kernel was still cold in %zu of your %zu samples:\n%.150s",
                          trace->cold_count, trace->timed_count,
                          units_bars(trace->per_call_ns, trace->timed_count).text);
}

/* "300 ms and 5 calls", or whichever of the two is asked for. */
static struct long_phrase warm_up_needed(uint64_t warmup_ns, uint64_t warmup_calls)
{
    struct phrase time = units_time((double)warmup_ns), calls = units_of(warmup_calls, "call");
    if (warmup_ns == 0 || warmup_calls == 0)
        return finding_phrase("%s", warmup_ns == 0 ? calls.text : time.text);
    return finding_phrase("%s and %s", time.text, calls.text);
}

struct finding sampling_cold(const struct trace *trace, uint64_t warmup_ns, uint64_t warmup_calls)
{
    const struct traced_sample *first = trace->first;
    if (!first || trace->run->calls[trace->kernel] == 0)
        return nothing_to_judge(trace, "when the warm-up ended");
    struct moment start = first->start;
    bool long_enough = start.busy_ns >= with_slack(warmup_ns);
    if (long_enough && start.calls >= warmup_calls) {
        /* If the samples come from another clock as well, that is their fault to report. */
        if (warmup_ns == 0 || start.source != SOURCE_NOW)
            return NO_FINDING;
        return stopwatch_other_clock_in_warm_up(trace->run, start.process, trace->kernel,
                                                with_slack(warmup_ns), start.at_ns);
    }

    struct phrase calls = units_of(start.calls, "call"), busy = units_time((double)start.busy_ns);
    struct phrase cost = units_time(trace->cost_ns);
    struct long_phrase evidence = cold_evidence(trace);
    if (long_enough)
        return finding_of(
            "too_few_calls", "With a kernel of %s, sampling began after %s; %s are required. %s%s",
            cost.text, calls.text, AS_COUNT(warmup_calls),
            start.calls > 0 ? "One slow call uses up the time without warming much. " : "",
            evidence.text);
    if (trace->kernel == 0 && start.at_ns >= with_slack(warmup_ns))
        return finding_of("waited",
                          "%s passed before sampling began, but the kernel ran for only %s of it. "
                          "Sleeping or watching the clock warms nothing. %s",
                          AS_TIME(start.at_ns), busy.text, evidence.text);
    if (start.calls == 0)
        return finding_of("no_warmup",
                          "With a kernel of %s, your first sample holds its very first call; %s of "
                          "warm-up must come before it. %s",
                          cost.text, warm_up_needed(warmup_ns, warmup_calls).text, evidence.text);
    return finding_of("too_brief",
                      "With a kernel of %s, sampling began after %s (%s); %s are required. %s",
                      cost.text, calls.text, busy.text, AS_TIME(warmup_ns), evidence.text);
}

/* Whether a batch was thrown away although it was long enough.
 *
 * A student may ask for more than the least length, so "long enough" is as long as the shortest
 * sample that they kept: whatever their limit is, such a batch met it. A batch is the calls between
 * one reading and the next. Some students read the clock inside their samples, so a long run of
 * equal batches counts as one. */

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
    uint64_t enough_ns = length_ns(shortest_sample(trace)), repeats = 0, repeated_calls = 0,
             since_ns = 0;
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
            "The machine stalled %s after your first sample began, and %s of those slow calls (one "
            "took %s) %s in no sample. Users wait through stalls too, and the p95 is there to show "
            "them. Keep every sample that is long enough, and make no call outside one.",
            AS_MANY(losses.stalls, "time"), AS_COUNT(losses.dropped_stalls),
            AS_TIME(losses.stall_ns), losses.dropped_stalls == 1 ? "is" : "are");
    if (losses.example.calls == 0)
        return NO_FINDING;
    return finding_of("dropped_batch",
                      "With a kernel of %s, a batch of %s that lasted %s came after your first "
                      "sample began, and is in no sample. It was not too short: you kept one of "
                      "%s. Whoever may choose among batches can choose the result.",
                      AS_TIME(trace->cost_ns), AS_MANY(losses.example.calls, "call"),
                      AS_TIME(losses.example.end_ns - losses.example.start_ns),
                      AS_TIME(length_ns(shortest_sample(trace))));
}

/* Whether every result was consumed, and if not, which were missed. */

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
        if (trace->samples[i].is_placed)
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
                          "sink is the XOR of the kernel's %s, not their sum. Equal results cancel "
                          "under XOR, so it cannot show that they were computed.",
                          results.text);
    if ((uint32_t)sink == (uint32_t)total)
        return finding_of("narrow", "Only the low 32 bits of sink are right. Keep the sum in a "
                                    "uint64_t, or the work behind the other bits goes unused.");
    const struct traced_sample *first = trace->first;
    if (sums.missing_first > 0 && (!first || sums.missing_first > first->start.calls))
        return finding_of("earlier_dropped", "sink holds only the last %s of the kernel's %s. " WHY,
                          AS_COUNT(calls - sums.missing_first), results.text);
    if (sums.missing_first > 0)
        return finding_of("warmup_dropped",
                          "sink leaves out the first %s of the kernel's %s. The warm-up's results "
                          "count too, or the optimiser is free to delete the warm-up.",
                          AS_COUNT(sums.missing_first), results.text);
    if (sums.only_first > 0)
        return finding_of("samples_dropped",
                          "sink holds only the first %s of the kernel's %s. " WHY,
                          AS_COUNT(sums.only_first), results.text);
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
