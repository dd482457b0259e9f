/* This process's place in the simulated machine. Private to the runtime.
 *
 * The runtime is what a student's program has in place of real time. The link sends the C library's
 * clocks (clocks.c), sleeps (sleeps.c), forks and waits (children.c) here, and the driver hands out
 * kernels that come here too (process.c). Each such event moves this process's copy of the machine
 * and adds an entry to its log, from which the grader later computes the same times again.
 *
 * A lone process never waits for anything. Once there are several, or an alarm, turns.h keeps
 * their clocks in order. guest/ is the layer below, which talks to the sandbox. */
#ifndef GRADER_RUNTIME_PROCESS_H
#define GRADER_RUNTIME_PROCESS_H

#include "grader/runtime/guest/guest.h"
#include "grader/runtime/runtime.h"

#include <signal.h>

struct process {
    struct exchange *exchange; /* NULL until the first event */
    struct process_slot *slot;
    uint32_t slot_number;
    struct machine machine;
    uint8_t *log_next, *log_end;
    bool has_peer_or_alarm; /* after a fork or an alarm, a signal may come at any time */
    unsigned live_children;
    uint32_t unwatched_child; /* the newest one's slot, while nothing can have told of its end */
    unsigned poll_count;      /* of that child, with WNOHANG */
    uint64_t alarm_every_ns;
    uint64_t sleeps_in_a_row;
    uint64_t next_turn_ns; /* when reading the clock must next let the children catch up */
    /* Set while the machine and the log disagree. A signal handler that arrives then is served
     * without being recorded. */
    volatile sig_atomic_t recording;
};

extern struct process process;

/* Begins every wrapped call. Starts the machine if a constructor got here before main, and adds
 * any time that passed while this process was blocked. */
void process_enter(void);

/* Appends an entry. The caller makes the same change to the machine, with recording set. */
void process_log(unsigned code, const uint64_t *operands);

/* Records LOG_SLEEP or LOG_WAIT up to a moment, unless that has passed. */
void process_idle_until(enum log_code code, uint64_t until_ns);

uint64_t process_read(enum clock_source source);

/* A chunk for a new process, and the switch to it in that process. */
uint32_t process_claim_chunk(void);
void process_use_chunk(uint32_t chunk);

static inline void process_set_recording(bool recording)
{
    atomic_signal_fence(memory_order_seq_cst);
    process.recording = recording;
    atomic_signal_fence(memory_order_seq_cst);
}

#endif
