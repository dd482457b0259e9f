#include "grader/engine/run.h"

struct replay *run_replay(const struct run *run)
{
    return replay_open(&run->scenario, run->exchange);
}

static void add_process(struct run *run, const struct event *fork, unsigned place)
{
    struct process_facts *child = &run->processes[run->process_count++];
    *child = (struct process_facts){.parent = fork->process, .forked_at = place};
    for (unsigned k = 0; k < KERNEL_LIMIT; k++)
        child->inherited[k] = fork->machine->kernels[k].calls;
}

static void add_event(struct run *run, const struct event *event, unsigned *places)
{
    struct process_facts *process = &run->processes[event->process];
    run->event_count++;
    switch (event->kind) {
    case EVENT_CALL:
        process->calls[event->which]++;
        run->calls[event->which]++;
        run->sums[event->which] += event->value;
        break;
    case EVENT_READ:
        run->readings[event->which]++;
        break;
    case EVENT_FORK:
        add_process(run, event, ++*places);
        break;
    case EVENT_REAP:
        run->processes[event->which].reaped_at = ++*places;
        break;
    case EVENT_ESCAPE:
        process->escaped = true;
        break;
    default:
        break;
    }
}

static void add_stretch(struct run *run, struct stretch stretch)
{
    run->processes[stretch.process].calls[stretch.kernel] += stretch.calls;
    run->event_count += stretch.calls + stretch.readings;
    run->calls[stretch.kernel] += stretch.calls;
    run->sums[stretch.kernel] += stretch.sum;
    run->readings[SOURCE_NOW] += stretch.readings;
}

void run_read(struct run *run, const struct exchange *exchange)
{
    run->exchange = exchange;
    run->output = exchange->output;
    run->progress = exchange->progress;
    run->overflowed = exchange->overflowed;
    run->process_count = 1;

    struct replay *replay = run_replay(run);
    unsigned places = 0;
    for (const struct event *event; (event = replay_next(replay));) {
        add_event(run, event, &places);
        add_stretch(run, replay_skip(replay, UINT64_MAX));
    }
    run->corrupt = replay_is_corrupt(replay);
    replay_close(replay);

    run->delivered = exchange->delivered && !run->overflowed && !run->corrupt &&
                     run->outcome.ending == SANDBOX_EXITED && run->outcome.exit_status == 0;
}
