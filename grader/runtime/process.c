#include "grader/runtime/process.h"

#include <stdio.h>
#include <string.h>

enum {
    LONGEST_ENTRY = 1 + 3 * sizeof(uint64_t),
    LINK_SIZE = 1 + sizeof(uint64_t),
    LOCKSTEP_CALL_NS = MILLISECOND,
    READING_TURN_NS = 10 * MILLISECOND,
    LAST_CHILD_WAIT_S = 60,
};

struct process process;

uint32_t process_claim_chunk(void)
{
    uint32_t chunk = ++process.exchange->last_chunk;
    if (chunk >= LOG_CHUNK_LIMIT) {
        process.exchange->overflowed = true;
        guest_stop(MAILBOX_FINISHED);
    }
    return chunk;
}

void process_use_chunk(uint32_t chunk)
{
    process.log_next = process.exchange->log[chunk];
    process.log_end = process.log_next + LOG_CHUNK_SIZE - LONGEST_ENTRY - LINK_SIZE;
}

static void append(unsigned code, const uint64_t *operands)
{
    size_t size = log_operand_count(code) * sizeof *operands;
    if (size > 0)
        memcpy(process.log_next + 1, operands, size);
    atomic_signal_fence(memory_order_release);
    *process.log_next = (uint8_t)code;
    process.log_next += 1 + size;
}

/* Output is written line by line, so that a line printed before a crash is seen. Past the part that
 * is ever shown, that would only spend the run's CPU time on a system call for each line. */
static void buffer_long_output(void)
{
    static char buffers[2][BUFSIZ];
    static bool buffered;
    if (buffered || lseek(STDOUT_FILENO, 0, SEEK_CUR) < GUEST_KEPT_OUTPUT_BYTES)
        return;
    buffered = true;
    setvbuf(stdout, buffers[0], _IOFBF, BUFSIZ);
    setvbuf(stderr, buffers[1], _IOFBF, BUFSIZ);
}

void process_log(unsigned code, const uint64_t *operands)
{
    if (process.log_next >= process.log_end) {
        buffer_long_output();
        uint32_t chunk = process_claim_chunk();
        append(LOG_NEXT_CHUNK, &(uint64_t){chunk});
        process_use_chunk(chunk);
    }
    append(code, operands);
}

void process_idle_until(enum log_code code, uint64_t until_ns)
{
    if (process.recording || until_ns <= process.machine.pace.now_ns)
        return;
    process_set_recording(true);
    uint64_t ns = until_ns - process.machine.pace.now_ns;
    process_log(code, &ns);
    machine_idle(&process.machine, ns);
    process_set_recording(false);
    process.slot->now_ns = process.machine.pace.now_ns;
}

void process_enter(void)
{
    if (!process.exchange) {
        process.exchange = guest_memory();
        process.slot = &process.exchange->slots[0];
        machine_start(&process.machine, &process.exchange->scenario);
        process_use_chunk(0);
    }
    if (process.exchange->last_slot == 0 && process.slot->alarm_ns == 0)
        return;
    if (process.slot->wake_ns != 0)
        turns_stop_waiting(); /* a signal handler jumped out of a wait */
    process_idle_until(LOG_WAIT, guest_mailbox->fired_key);
    if (process.live_children > 0)
        children_record_reaped();
}

/* Lets whatever was due during the work happen: an alarm, and in lockstep the other processes. */
static void finish_work(uint64_t start_ns)
{
    uint64_t end_ns = process.machine.pace.now_ns;
    bool takes_turns = process.machine.scenario->lockstep && end_ns - start_ns >= LOCKSTEP_CALL_NS;
    if (takes_turns || process.slot->alarm_ns != 0)
        turns_work_until(end_ns, takes_turns);
    atomic_store_explicit(&process.slot->now_ns, end_ns, memory_order_relaxed);
}

uint64_t runtime_call(unsigned kernel)
{
    process_enter();
    if (process.recording)
        return 0;
    uint64_t start_ns = process.machine.pace.now_ns;
    process_set_recording(true);
    process_log(LOG_CALL + kernel, NULL);
    struct machine_call call = machine_call(&process.machine, kernel);
    process_set_recording(false);
    process.sleeps_in_a_row = 0;
    finish_work(start_ns);
    if (call.fate != FATE_RETURNS)
        children_end_as(call.fate, process.machine.scenario->kernels[kernel].fate_code);
    return call.result;
}

void runtime_mark(unsigned tag, uint64_t value, uint64_t work_ns)
{
    process_enter();
    if (process.recording)
        return;
    uint64_t start_ns = process.machine.pace.now_ns;
    process_set_recording(true);
    process_log(LOG_MARK, (uint64_t[]){tag, value, work_ns});
    machine_work(&process.machine, work_ns);
    process_set_recording(false);
    finish_work(start_ns);
}

uint64_t process_read(enum clock_source source)
{
    process_enter();
    if (process.recording)
        return machine_peek(&process.machine, source);
    if (process.live_children > 0 && process.machine.pace.now_ns >= process.next_turn_ns) {
        process.next_turn_ns = process.machine.pace.now_ns + READING_TURN_NS;
        turns_wait_for(process.machine.pace.now_ns);
    }
    process_set_recording(true);
    process_log(LOG_READ + (unsigned)source, NULL);
    uint64_t reading = machine_read(&process.machine, source);
    process_set_recording(false);
    finish_work(process.machine.pace.now_ns);
    return reading;
}

/* With no other process and no alarm, a plain event concerns nobody else. */
static inline bool can_log_inline(void)
{
    return process.log_next < process.log_end && !process.recording && !process.has_peer_or_alarm;
}

uint64_t runtime_now(void)
{
    if (!can_log_inline())
        return process_read(SOURCE_NOW);
    uint64_t reading = machine_read_plainly(&process.machine.pace);
    *process.log_next++ = LOG_READ + SOURCE_NOW;
    return reading;
}

static inline uint64_t call_kernel(unsigned kernel)
{
    struct kernel_state *state = &process.machine.kernels[kernel];
    if (!can_log_inline() || !machine_call_is_plain(state))
        return runtime_call(kernel);
    uint64_t result = machine_call_plainly(&process.machine.pace, state);
    *process.log_next++ = (uint8_t)(LOG_CALL + kernel);
    return result;
}

#define KERNEL(number)                                                                             \
    static uint64_t kernel_##number(void)                                                          \
    {                                                                                              \
        return call_kernel(number);                                                                \
    }
KERNEL(0)
KERNEL(1)
KERNEL(2)
KERNEL(3)
KERNEL(4)
KERNEL(5)
KERNEL(6)
KERNEL(7)

uint64_t (*const runtime_kernels[KERNEL_LIMIT])(void) = {kernel_0, kernel_1, kernel_2, kernel_3,
                                                         kernel_4, kernel_5, kernel_6, kernel_7};

/* The main of every student's program runs one trial, and then says that it delivered. */

void runtime_progress(uint32_t step)
{
    process.exchange->progress = step;
}

void runtime_expect_quick(bool quick)
{
    guest_mailbox->quick = quick;
}

void runtime_ask_grader(void)
{
    guest_request(MAILBOX_ASK);
}

void runtime_stop_escapee(void)
{
    if (process.slot_number == 0)
        return;
    process_log(LOG_ESCAPE, NULL);
    _exit(0);
}

PROGRAM_API int main(void)
{
    process_enter();
    runtime_stop_escapee();
    setvbuf(stdout, NULL, _IOLBF, 0); /* so that a line printed before a crash is seen */
    driver_run(process.exchange->entry, process.exchange->input, process.exchange->output);
    runtime_stop_escapee();

    /* Children that nobody waited for finish their logs, so the verdict is not left to a race. */
    turns_set_alarm(0, 0);
    turns_wait_for(process.machine.pace.now_ns + (uint64_t)LAST_CHILD_WAIT_S * SECOND);
    fflush(stdout);
    process.exchange->delivered = true;
    _exit(0);
}
