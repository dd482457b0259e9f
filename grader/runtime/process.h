/* This process's place in the simulated machine. Private to the runtime.
 *
 * The runtime is what a student's program has in place of real time. The link sends the C library's
 * clocks and sleeps (time.c), forks and waits (children.c) here, and the driver hands out
 * kernels that come here too (process.c). Each such event moves this process's copy of the machine
 * and adds an entry to its log, from which the grader later computes the same times again.
 *
 * A lone process never waits for anything. Once there are several, or an alarm, turns.c keeps
 * their clocks in order. guest/ is the layer below, which talks to the sandbox. */
#ifndef GRADER_RUNTIME_PROCESS_H
#define GRADER_RUNTIME_PROCESS_H

#include "grader/runtime/guest/guest.h"
#include "grader/runtime/runtime.h"

#include <errno.h>
#include <poll.h>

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

/* Fails as a function of the C library does. */
static inline int fail_with(int cause)
{
    errno = cause;
    return -1;
}

/* children.c */

/* True if that is a child of this process, dead and not yet waited for. */
bool children_has_ended(const struct process_slot *slot);

/* Logs the children that were waited for, perhaps by a signal handler, and adds their time. */
void children_record_reaped(void);

/* Ends or hangs this process, as a kernel of the scenario does in place of returning. */
_Noreturn void children_end_as(enum fate fate, int code);

/* turns.c */

#define TURNS_NEVER UINT64_MAX

/* What else ends a wait. Any handled signal does. */
struct turns_wakers {
    struct pollfd *fds; /* as for poll */
    nfds_t fd_count;
    const sigset_t *mask;    /* the signal mask meanwhile, if not the present one */
    const sigset_t *signals; /* as for sigwaitinfo, instead of descriptors */
    siginfo_t *info;
};

/* Lets duration_ns pass, or less. Returns 0 if it all did, the number of ready descriptors or of
 * the awaited signal, or -1 with errno set. */
int turns_sleep(uint64_t duration_ns, const struct turns_wakers *wakers);

/* Returns once the other processes have come as far as this moment. Signals do not cut it short. */
void turns_wait_for(uint64_t moment_ns);

/* For work that ends at end_ns: raises an alarm that falls inside it, and takes turns if asked. */
void turns_work_until(uint64_t end_ns, bool takes_turns);

/* Withdraws this process from the wait for its turn. */
void turns_stop_waiting(void);

/* Sets the alarm, or cancels it with 0. Returns what was left of the previous one. */
uint64_t turns_set_alarm(uint64_t after_ns, uint64_t every_ns);

#endif
