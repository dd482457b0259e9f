#include "grader/engine/last_steps.h"

#include "grader/base/memory.h"
#include "grader/base/units.h"

static const struct {
    const char *once, *repeatedly;
} wordings[] = {
    [EVENT_CALL] = {.once = "a kernel call", .repeatedly = "calling a kernel"},
    [EVENT_READ] = {.once = "a clock reading", .repeatedly = "reading the clock"},
    [EVENT_SLEEP] = {.once = "a sleep", .repeatedly = "sleeping"},
    [EVENT_FORK] = {.once = "a fork"},
    [EVENT_REAP] = {.once = "a wait that collected a child"},
    [EVENT_KILL] = {.once = "a signal to a child", .repeatedly = "signalling a child"},
};

static uint64_t sum_of(const uint64_t *counts, size_t length)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < length; i++)
        sum += counts[i];
    return sum;
}

static bool is_in_endless_call(const struct run *run, size_t process)
{
    const struct process_facts *facts = &run->processes[process];
    for (unsigned k = 0; k < KERNEL_LIMIT; k++) {
        const struct kernel_model *kernel = &run->scenario.kernels[k];
        if (kernel->fate == FATE_HANGS && facts->reaped_at == 0 && facts->calls[k] > 0 &&
            facts->calls[k] + facts->inherited[k] > kernel->fate_after)
            return true;
    }
    return false;
}

static void add_kernel(const struct run *run, unsigned kernel, struct text *sentences)
{
    uint64_t cost_ns = run->scenario.kernels[kernel].cost_ns;
    if (cost_ns > 0)
        text_add(sentences, " (one that takes %s)", units_time((double)cost_ns).text);
}

void last_steps_of_stopped_log(const struct run *run, struct text *sentences)
{
    for (size_t process = 0; process < run->process_count; process++) {
        if (is_in_endless_call(run, process)) {
            text_add(sentences, " %s had called a kernel that never returns.",
                     process == 0 ? "The first process" : "A child");
            return;
        }
    }
    struct event last = {.kind = EVENT_END};
    FOR_EACH_EVENT(event, run)
        if (event->process == 0 && event->kind != EVENT_END && event->kind != EVENT_WAIT)
            last = *event;
    uint64_t calls = sum_of(run->calls, KERNEL_LIMIT);
    uint64_t readings = sum_of(run->readings, SOURCE_COUNT);
    if (calls + readings > 0)
        text_add(sentences, " By then it had made %s and %s.", units_of(calls, "kernel call").text,
                 units_of(readings, "clock reading").text);
    if (last.kind >= COUNT_OF(wordings) || !wordings[last.kind].once)
        return;
    text_add(sentences, " %s last recorded step was %s",
             run->process_count > 1 ? "The first process's" : "Its", wordings[last.kind].once);
    if (last.kind == EVENT_CALL)
        add_kernel(run, last.which, sentences);
    text_add(sentences, ".");
}

struct tally {
    uint64_t events;
    unsigned kinds, kernels; /* a bit for each that came after the events that were passed over */
};

static struct tally tally_after(const struct run *run, uint64_t passed_over)
{
    struct tally tally = {0};
    struct replay *replay = run_replay(run);
    for (const struct event *event; (event = replay_next(replay));) {
        if (++tally.events > passed_over) {
            tally.kinds |= 1U << event->kind;
            tally.kernels |= event->kind == EVENT_CALL ? 1U << event->which : 0;
        }
        /* A stretch ends with its chunk, so it is short beside half of a long log. */
        struct stretch stretch = replay_skip(replay, UINT64_MAX);
        if (tally.events > passed_over) {
            tally.kinds |=
                (stretch.calls ? 1U << EVENT_CALL : 0) | (stretch.readings ? 1U << EVENT_READ : 0);
            tally.kernels |= stretch.calls ? 1U << stretch.kernel : 0;
        }
        tally.events += stretch.calls + stretch.readings;
    }
    replay_close(replay);
    return tally;
}

void last_steps_of_growing_log(const struct run *run, struct text *sentences)
{
    struct tally late = tally_after(run, run->event_count / 2);
    unsigned told = 0;
    for (unsigned kind = 0; kind < COUNT_OF(wordings); kind++) {
        if (!wordings[kind].repeatedly || !(late.kinds >> kind & 1))
            continue;
        text_add(sentences, " %s %s", told++ ? "and" : "To the end it kept",
                 wordings[kind].repeatedly);
        if (kind == EVENT_CALL && __builtin_popcount(late.kernels) == 1)
            add_kernel(run, (unsigned)__builtin_ctz(late.kernels), sentences);
    }
    if (told == 0)
        return;
    bool has_kernel = run->scenario.kernels[0].cost_ns > 0;
    text_add(sentences, "%s.",
             has_kernel && late.kernels == 0 ? ", with no kernel call in between" : "");
}
