/* The sandbox's side inside the student's program. It needs no descriptor, so it works after the
 * student has closed them all, and every function may be called from a constructor or a signal
 * handler. None of it is trusted: the grader checks each request. */
#ifndef GRADER_RUNTIME_GUEST_GUEST_H
#define GRADER_RUNTIME_GUEST_GUEST_H

#include "grader/machine/exchange.h"

#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/wait.h>

enum {
    GUEST_PROCESS_LIMIT = PROCESS_LIMIT,
    GUEST_TIMER_COUNT = 2,
    GUEST_KEPT_OUTPUT_BYTES = 65536, /* the rest is discarded */
};

/* The memory given to sandbox_run. */
void *guest_memory(void);

/* A real fork. One past the limit ends the whole job as SANDBOX_LIMIT. */
pid_t guest_fork(void);

/* kill(2) for oneself or one's own child; the signal has been sent when this returns. A child that
 * was already reaped gives ESRCH. Any other target ends the job as SANDBOX_FORBIDDEN. */
int guest_kill(pid_t pid, int signal);

/* Returns once the grader has called the run's serve function. */
void guest_ask(void);

/* waitid, which first lets the grader see a child that the filter or a stranger killed. */
int guest_waitid(idtype_t type, id_t id, siginfo_t *info, int options);

/* For the explanation, should the job block: the length of a sleep that is too long ever to end.
 * 0 takes it back. */
void guest_note_endless_sleep(uint64_t seconds);

/* Ends the whole job at once, from any of its processes, as SANDBOX_EXITED with status 0. */
_Noreturn void guest_end_job(void);

/* Timers without a clock. Whenever the job is quiet (each process is asleep or has
 * ended), the grader disarms the live timer with the lowest key, records that key, and sends the
 * signal to its process. Of equal keys the youngest process's goes first, then the lower timer.
 * A quiet job with no timer armed is blocked for good. A child starts with none armed. */
void guest_arm_timer(unsigned timer, uint64_t key, int signal);
void guest_disarm_timer(unsigned timer);
int guest_timer_is_armed(unsigned timer);

/* The highest key that has fired in this job, or 0. */
uint64_t guest_fired_key(void);

#endif
