/* Whether the warm-up and the samples went on for long enough. */
#include "grader/checks/numbers.h"
#include "grader/checks/other_clock.h"
#include "grader/checks/sampling.h"

#include <stdio.h>

/* Time spent reading the clock is not the kernel's, and a calibrated batch may fall a bit short. */
static uint64_t with_slack(uint64_t ns)
{
    return ns - ns / 10;
}

static struct finding nothing_to_judge(const struct trace *trace, const char *question)
{
    if (trace->run->calls[trace->kernel] == 0)
        return finding_of("never_called", "The kernel was never called.");
    return finding_of("no_true_sample",
                      "No sample holds real clock readings, so nothing shows %s. Mend the samples "
                      "first.",
                      question);
}

static uint64_t length_ns(const struct traced_sample *sample)
{
    return sample->end.at_ns - sample->start.at_ns;
}

struct finding sampling_short(const struct trace *trace, uint64_t sample_ns)
{
    const struct traced_sample *shortest = NULL;
    size_t short_count = 0;
    for (size_t i = 0; i < trace->count; i++) {
        const struct traced_sample *sample = &trace->samples[i];
        if (!trace_is_placed(sample))
            continue;
        short_count += length_ns(sample) < with_slack(sample_ns);
        if (!shortest || length_ns(sample) < length_ns(shortest))
            shortest = sample;
    }
    if (!shortest || trace->run->calls[trace->kernel] == 0)
        return nothing_to_judge(trace, "how long a sample lasted");
    if (short_count == 0)
        return NO_FINDING;
    uint64_t calls = shortest->end.calls - shortest->start.calls;
    return finding_of(calls == 1 ? "one_call" : "too_short",
                      "With a kernel of %s, %s too short: the shortest was %s and lasted %s; %s "
                      "are required. The clock's own cost and step swamp a short sample.",
                      units_time(trace_cost_ns(trace)).text,
                      short_count == 1 ? "a sample was" : "samples were",
                      units_of(calls, "call").text, units_time((double)length_ns(shortest)).text,
                      units_time((double)sample_ns).text);
}

static struct long_phrase cold_evidence(const struct trace *trace)
{
    size_t cold = 0;
    for (size_t i = 0; i < trace->count; i++)
        cold += trace_is_placed(&trace->samples[i]) &&
                trace->samples[i].end.cold_calls > trace->samples[i].start.cold_calls;
    double per_call_ns[TRACE_SAMPLE_LIMIT];
    size_t count = trace_per_call_ns(trace, per_call_ns);
    struct long_phrase phrase = {"Cold code is slower than the code that you mean to measure."};
    if (cold > 0 && count > 1)
        snprintf(phrase.text, sizeof phrase.text,
                 "The kernel was still cold in %zu of your %zu samples:\n%.150s", cold, count,
                 units_bars(per_call_ns, count).text);
    return phrase;
}

/* "300 ms and 5 calls", or whichever of the two is asked for. */
static struct phrase warm_up_needed(uint64_t warmup_ns, uint64_t warmup_calls)
{
    struct phrase time = units_time((double)warmup_ns), calls = units_of(warmup_calls, "call"),
                  both;
    if (warmup_ns == 0 || warmup_calls == 0)
        return warmup_ns == 0 ? calls : time;
    snprintf(both.text, sizeof both.text, "%.20s and %.30s", time.text, calls.text);
    return both;
}

struct finding sampling_cold(const struct trace *trace, uint64_t warmup_ns, uint64_t warmup_calls)
{
    const struct traced_sample *first = trace_first(trace);
    if (!first || trace->run->calls[trace->kernel] == 0)
        return nothing_to_judge(trace, "when the warm-up ended");
    struct moment start = first->start;
    bool long_enough = start.busy_ns >= with_slack(warmup_ns);
    if (long_enough && start.calls >= warmup_calls) {
        /* If the samples come from another clock as well, that is their fault to report. */
        if (warmup_ns == 0 || start.source != SOURCE_NOW)
            return NO_FINDING;
        return other_clock_in_warm_up(trace->run, start.process, trace->kernel,
                                      with_slack(warmup_ns), start.at_ns);
    }

    struct phrase calls = units_of(start.calls, "call"), busy = units_time((double)start.busy_ns);
    struct phrase cost = units_time(trace_cost_ns(trace));
    struct long_phrase evidence = cold_evidence(trace);
    if (long_enough)
        return finding_of(
            "too_few_calls", "With a kernel of %s, sampling began after %s; %s are required. %s%s",
            cost.text, calls.text, units_count(warmup_calls).text,
            start.calls > 0 ? "One slow call uses up the time without warming much. " : "",
            evidence.text);
    if (trace->kernel == 0 && start.at_ns >= with_slack(warmup_ns))
        return finding_of("waited",
                          "%s passed before sampling began, but the kernel ran for only %s of it. "
                          "Sleeping or watching the clock warms nothing. %s",
                          units_time((double)start.at_ns).text, busy.text, evidence.text);
    if (start.calls == 0)
        return finding_of("no_warmup",
                          "With a kernel of %s, your first sample holds its very first call; %s of "
                          "warm-up must come before it. %s",
                          cost.text, warm_up_needed(warmup_ns, warmup_calls).text, evidence.text);
    return finding_of(
        "too_brief", "With a kernel of %s, sampling began after %s (%s); %s are required. %s",
        cost.text, calls.text, busy.text, units_time((double)warmup_ns).text, evidence.text);
}
