/* The sandbox's side inside the student's program. It needs no descriptor, so it works after the
 * student has closed them all, and every function may be called from a constructor or a signal
 * handler. None of it is trusted: the grader checks each request. */
#ifndef GRADER_RUNTIME_GUEST_GUEST_H
#define GRADER_RUNTIME_GUEST_GUEST_H

#include "grader/runtime/guest/mailbox.h"

#include <sys/wait.h>

/* The memory given to sandbox_run. */
void *guest_memory(void);

/* A real fork. One past the limit ends the whole job as SANDBOX_LIMIT. */
pid_t guest_fork(void);

/* kill(2) for oneself or one's own child; the signal has been sent when this returns. A child that
 * was already reaped gives ESRCH. Any other target ends the job as SANDBOX_FORBIDDEN. */
int guest_kill(pid_t pid, int signal);

/* waitid, which first lets the grader see a child that the filter or a stranger killed. */
int guest_waitid(idtype_t type, id_t id, siginfo_t *info, int options);

/* Timers without a clock. Whenever the job is quiet (each process is asleep or has
 * ended), the grader disarms the live timer with the lowest key, records that key in the mailbox,
 * and sends the signal to its process. Of equal keys the youngest process's goes first, then the
 * lower timer. A quiet job with no timer armed is blocked for good. A child starts with none armed.
 */
void guest_arm_timer(unsigned timer, uint64_t key, int signal);
void guest_disarm_timer(unsigned timer);
int guest_timer_is_armed(unsigned timer);

/* sandbox/symbols.h says how the link treats names that begin with __wrap_ or __student_. */
#define GUEST_API __attribute__((visibility("default")))

extern struct mailbox *guest_mailbox;

long __real_syscall(long call, ...);

/* Records the reason and waits to be killed. */
_Noreturn void guest_stop(unsigned reason);

/* Ends the job for a memory error. */
__attribute__((format(printf, 1, 2))) _Noreturn void guest_fail(const char *format, ...);
void memory_checks_start(enum mailbox_checks wanted);

/* Returns once the grader has served it. */
void guest_request(enum mailbox_request request);

/* Counts and announces the process that make returns, which works as fork does. */
pid_t guest_fork_with(pid_t (*make)(void));

#endif
