#include "grader/machine/replay.h"

#include "grader/base/base.h"

struct frame {
    struct machine machine;
    const uint8_t *next, *end;
    unsigned process;
    unsigned kernel; /* the last that it called */
};

/* Each chunk and each slot is accepted once, which bounds the work that any log can cause. */
struct replay {
    const struct exchange *exchange;
    struct event event;
    bool corrupt;
    size_t depth;
    unsigned process_count;
    bool chunk_seen[LOG_CHUNK_LIMIT];
    struct {
        unsigned process, parent; /* process is 0 until the slot's fork */
    } slots[PROCESS_LIMIT];
    struct frame stack[PROCESS_LIMIT];
};

static bool enter_chunk(struct replay *replay, struct frame *frame, uint64_t chunk)
{
    if (chunk >= LOG_CHUNK_LIMIT || replay->chunk_seen[chunk])
        return false;
    replay->chunk_seen[chunk] = true;
    frame->next = replay->exchange->log[chunk];
    frame->end = frame->next + LOG_CHUNK_SIZE;
    return true;
}

struct replay *replay_open(const struct scenario *scenario, const struct exchange *exchange)
{
    struct replay *replay = memory_new(1, sizeof *replay);
    replay->exchange = exchange;
    replay->depth = replay->process_count = 1;
    machine_start(&replay->stack[0].machine, scenario);
    enter_chunk(replay, &replay->stack[0], 0);
    return replay;
}

static bool play_fork(struct replay *replay, struct frame *parent, uint64_t slot, uint64_t chunk)
{
    if (slot == 0 || slot >= PROCESS_LIMIT || replay->slots[slot].process != 0)
        return false;
    struct frame *child = &replay->stack[replay->depth++];
    child->machine = machine_fork(&parent->machine);
    child->process = replay->event.which = replay->process_count++;
    replay->slots[slot].process = child->process;
    replay->slots[slot].parent = parent->process;
    return enter_chunk(replay, child, chunk);
}

static bool name_child(struct replay *replay, const struct frame *parent, uint64_t slot)
{
    if (slot >= PROCESS_LIMIT || replay->slots[slot].process == 0 ||
        replay->slots[slot].parent != parent->process)
        return false;
    replay->event.which = replay->slots[slot].process;
    return true;
}

static bool play_rare(struct replay *replay, struct frame *frame, unsigned code,
                      const uint64_t *operands)
{
    struct event *event = &replay->event;
    event->value = operands[1];
    switch (code) {
    case LOG_END:
        event->kind = EVENT_END;
        replay->depth--;
        return true;
    case LOG_SLEEP:
    case LOG_WAIT:
        event->kind = code == LOG_SLEEP ? EVENT_SLEEP : EVENT_WAIT;
        machine_idle(&frame->machine, operands[0]);
        return true;
    case LOG_MARK:
        event->kind = EVENT_MARK;
        event->which = (unsigned)operands[0];
        machine_work(&frame->machine, operands[2]);
        return true;
    case LOG_FORK:
        event->kind = EVENT_FORK;
        event->value = 0;
        return play_fork(replay, frame, operands[0], operands[1]);
    case LOG_REAP:
    case LOG_KILL:
        event->kind = code == LOG_REAP ? EVENT_REAP : EVENT_KILL;
        return name_child(replay, frame, operands[0]);
    case LOG_ESCAPE:
        event->kind = EVENT_ESCAPE;
        return true;
    default:
        return false;
    }
}

static bool play(struct replay *replay, struct frame *frame)
{
    struct event *event = &replay->event;
    while (frame->next < frame->end) {
        unsigned code = *frame->next++;
        if (code >= LOG_CALL && code < LOG_READ) {
            struct machine_call call = machine_call(&frame->machine, code - LOG_CALL);
            event->kind = EVENT_CALL;
            event->which = frame->kernel = code - LOG_CALL;
            event->value = call.result;
            event->cold = call.cold;
            event->paused = call.paused;
            return true;
        }
        if (code >= LOG_READ && code < LOG_CODE_COUNT) {
            event->kind = EVENT_READ;
            event->which = code - LOG_READ;
            event->value = machine_read(&frame->machine, (enum clock_source)event->which);
            return true;
        }
        uint64_t operands[3] = {0};
        size_t size = log_operand_count(code) * sizeof *operands;
        if (size > (size_t)(frame->end - frame->next))
            return false;
        memcpy(operands, frame->next, size);
        frame->next += size;
        if (code != LOG_NEXT_CHUNK)
            return play_rare(replay, frame, code, operands);
        if (!enter_chunk(replay, frame, operands[0]))
            return false;
    }
    return false;
}

const struct event *replay_next(struct replay *replay)
{
    if (replay->depth == 0 || replay->corrupt)
        return NULL;
    struct frame *frame = &replay->stack[replay->depth - 1];
    replay->event = (struct event){.process = frame->process,
                                   .start_ns = frame->machine.pace.now_ns,
                                   .machine = &frame->machine};
    replay->corrupt = !play(replay, frame);
    replay->event.end_ns = frame->machine.pace.now_ns;
    return replay->corrupt ? NULL : &replay->event;
}

struct stretch replay_skip(struct replay *replay, uint64_t until_reading_ns)
{
    if (replay->depth == 0 || replay->corrupt)
        return (struct stretch){0};
    struct frame *frame = &replay->stack[replay->depth - 1];
    struct stretch stretch = {.process = frame->process, .kernel = frame->kernel};
    const unsigned call = LOG_CALL + frame->kernel, reading = LOG_READ + SOURCE_NOW;
    const uint8_t *next = frame->next, *end = frame->end;
    if (next == end || (*next != call && *next != reading))
        return stretch;
    struct machine *whole = &frame->machine;

    /* Copies, which the compiler can keep in registers. */
    struct kernel_state state = whole->kernels[frame->kernel];
    struct pace pace = whole->pace;
    for (; next < end; next++) {
        if (*next == call && machine_call_is_plain(&state))
            stretch.sum += machine_call_plainly(&pace, &state);
        else if (*next == reading && pace.origin_ns + pace.now_ns + pace.read_ns < until_reading_ns)
            machine_read_plainly(&pace);
        else
            break;
    }
    stretch.calls = state.calls - whole->kernels[frame->kernel].calls;
    stretch.readings = (uint64_t)(next - frame->next) - stretch.calls;
    stretch.cold = state.cold;
    whole->kernels[frame->kernel] = state;
    whole->pace = pace;
    frame->next = next;
    return stretch;
}

const struct event *replay_next_notable(struct replay *replay)
{
    replay_skip(replay, UINT64_MAX);
    return replay_next(replay);
}

bool replay_is_corrupt(const struct replay *replay)
{
    return replay->corrupt;
}

void replay_close(struct replay *replay)
{
    free(replay);
}
