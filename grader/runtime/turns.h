/* Waiting in simulated time. Private to the runtime.
 *
 * Each process has its own clock, and a sleep takes no real time. Left at that, a parent would
 * sleep through its whole deadline before Linux had run the child at all. So processes take turns:
 * one may move its clock to a moment only when every other has ended, is blocked, or is waiting for
 * a later moment. Often the slots in the exchange show that at once. Otherwise the process arms a
 * guest timer with that moment as its key and really blocks, and when the whole job is quiet the
 * grader wakes the one with the earliest. An alarm is a second timer of the same kind. The order of
 * events thus follows from simulated time alone, however busy the machine is. */
#ifndef GRADER_RUNTIME_TURNS_H
#define GRADER_RUNTIME_TURNS_H

#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>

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
