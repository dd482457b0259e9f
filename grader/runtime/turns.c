/* Waiting in simulated time.
 *
 * Each process has its own clock, and a sleep takes no real time. Left at that, a parent would
 * sleep through its whole deadline before Linux had run the child at all. So processes take turns:
 * one may move its clock to a moment only when every other has ended, is blocked, or is waiting for
 * a later moment. Often the slots in the exchange show that at once. Otherwise the process arms a
 * guest timer with that moment as its key and really blocks, and when the whole job is quiet the
 * grader wakes the one with the earliest. An alarm is a second timer of the same kind. The order of
 * events thus follows from simulated time alone, however busy the machine is. */
#include "grader/runtime/process.h"

#include <unistd.h>

enum {
    WAKE_TIMER = 0,
    ALARM_TIMER = 1,
    WAKE_SIGNAL = 63,
    /* Asking after a child takes time, so that a loop which only asks still reaches a deadline. */
    SHORTEST_SLEEP_NS = 50 * MICROSECOND,
};

int __real_ppoll(struct pollfd *fds, nfds_t count, const struct timespec *timeout,
                 const sigset_t *mask);
int __real_sigtimedwait(const sigset_t *signals, siginfo_t *info, const struct timespec *timeout);

static volatile sig_atomic_t woken;

static void note_waking(int signal)
{
    (void)signal;
    woken = true;
}

static bool cannot_act_before(const struct process_slot *slot, uint64_t moment_ns)
{
    if (slot == process.slot || slot->reaped)
        return true;
    uint64_t alarm_ns = slot->alarm_ns;
    if (slot->wake_ns > moment_ns && (alarm_ns == 0 || alarm_ns > moment_ns) && !slot->signalled)
        return true;
    return children_has_ended(slot);
}

/* The common case, which needs no round trip to the grader. */
static bool is_my_turn(uint64_t moment_ns)
{
    for (uint32_t i = 0; i <= process.exchange->last_slot && i < PROCESS_LIMIT; i++)
        if (!cannot_act_before(&process.exchange->slots[i], moment_ns))
            return false;
    return true;
}

void turns_stop_waiting(void)
{
    process.slot->wake_ns = 0;
    guest_disarm_timer(WAKE_TIMER);
}

static int poll_wakers(const struct turns_wakers *wakers)
{
    static const struct timespec at_once;
    if (!wakers->signals)
        return __real_ppoll(wakers->fds, wakers->fd_count, &at_once, wakers->mask);
    int signal = __real_sigtimedwait(wakers->signals, wakers->info, &at_once);
    return signal < 0 && errno == EAGAIN ? 0 : signal;
}

static int block(const struct turns_wakers *wakers, sigset_t mask)
{
    if (wakers->signals) {
        sigset_t signals = *wakers->signals;
        sigaddset(&signals, WAKE_SIGNAL);
        int signal = __real_sigtimedwait(&signals, wakers->info, NULL);
        return signal == WAKE_SIGNAL ? 0 : signal;
    }
    woken = false;
    sigdelset(&mask, WAKE_SIGNAL);
    int ready = __real_ppoll(wakers->fds, wakers->fd_count, NULL, &mask);
    return ready < 0 && woken ? 0 : ready;
}

/* Returns as turns_sleep does. */
static int await_turn(uint64_t until_ns, const struct turns_wakers *wakers)
{
    if (until_ns != TURNS_NEVER && is_my_turn(until_ns))
        return wakers->fd_count > 0 || wakers->signals || wakers->mask ? poll_wakers(wakers) : 0;

    /* A handler that waits would disarm the timer, so none may run until ppoll lets it in. */
    sigset_t held, before;
    if (wakers->signals)
        sigemptyset(&held);
    else
        sigfillset(&held);
    sigaddset(&held, WAKE_SIGNAL);
    sigprocmask(SIG_BLOCK, &held, &before);
    sigaction(WAKE_SIGNAL, &(struct sigaction){.sa_handler = note_waking}, NULL);
    if (until_ns != TURNS_NEVER)
        guest_arm_timer(WAKE_TIMER, until_ns, WAKE_SIGNAL);
    if (wakers->fd_count == 0) /* else any process could wake this one, unseen */
        process.slot->wake_ns = until_ns;

    int result = block(wakers, wakers->mask ? *wakers->mask : before), cause = errno;
    turns_stop_waiting();
    sigprocmask(SIG_SETMASK, &before, NULL);
    if (result == 0)
        for (uint32_t i = 0; i <= process.exchange->last_slot && i < PROCESS_LIMIT; i++)
            process.exchange->slots[i].signalled = false;
    errno = cause;
    return result;
}

void turns_wait_for(uint64_t moment_ns)
{
    int cause = errno;
    while (await_turn(moment_ns, &(struct turns_wakers){0}) != 0)
        continue;
    errno = cause;
}

static void arm_alarm(uint64_t at_ns)
{
    process.has_peer_or_alarm = true;
    process.slot->alarm_ns = at_ns;
    if (at_ns == 0)
        guest_disarm_timer(ALARM_TIMER);
    else
        guest_arm_timer(ALARM_TIMER, at_ns, SIGALRM);
}

/* The grader raises the alarm of a process that is blocked outside the runtime, in a read. */
static uint64_t pending_alarm_ns(void)
{
    uint64_t at_ns = process.slot->alarm_ns;
    if (at_ns != 0 && !guest_timer_is_armed(ALARM_TIMER))
        arm_alarm(process.alarm_every_ns > 0 ? at_ns + process.alarm_every_ns : 0);
    return process.slot->alarm_ns;
}

static void raise_alarm(uint64_t at_ns)
{
    process.slot->now_ns = at_ns;
    arm_alarm(process.alarm_every_ns > 0 ? at_ns + process.alarm_every_ns : 0);
    guest_kill(getpid(), SIGALRM);
}

uint64_t turns_set_alarm(uint64_t after_ns, uint64_t every_ns)
{
    process_enter();
    uint64_t now_ns = process.machine.pace.now_ns, before_ns = pending_alarm_ns();
    process.alarm_every_ns = after_ns > 0 ? every_ns : 0;
    arm_alarm(after_ns > 0 ? now_ns + after_ns : 0);
    return before_ns > now_ns ? before_ns - now_ns : 0;
}

void turns_work_until(uint64_t end_ns, bool takes_turns)
{
    for (uint64_t at_ns; (at_ns = pending_alarm_ns()) != 0 && at_ns <= end_ns;) {
        if (takes_turns)
            turns_wait_for(at_ns);
        if (pending_alarm_ns() == at_ns)
            raise_alarm(at_ns);
    }
    if (takes_turns)
        turns_wait_for(end_ns);
}

/* A turn costs a round trip to the grader, so a sleeper takes one only at its 2nd, 4th, 8th...
 * sleep in a row. A loop that sleeps until another process acts then still lets it. */
static bool is_backoff_turn(uint64_t sleeps_in_a_row)
{
    return sleeps_in_a_row > 1 && (sleeps_in_a_row & (sleeps_in_a_row - 1)) == 0;
}

/* Outside lockstep a childless sleeper has nobody to wait for, unless it keeps on sleeping. */
static bool may_skip_turn(const struct turns_wakers *wakers)
{
    if (process.machine.scenario->lockstep || process.live_children > 0 || wakers->fd_count > 0 ||
        wakers->signals)
        return false;
    return !is_backoff_turn(++process.sleeps_in_a_row);
}

static bool alarm_would_interrupt(const struct turns_wakers *wakers)
{
    sigset_t mask;
    struct sigaction action;
    sigprocmask(SIG_BLOCK, NULL, &mask);
    sigaction(SIGALRM, NULL, &action);
    return !sigismember(wakers->mask ? wakers->mask : &mask, SIGALRM) &&
           action.sa_handler != SIG_IGN;
}

int turns_sleep(uint64_t duration_ns, const struct turns_wakers *wakers)
{
    process_enter();
    if (process.live_children > 0 && duration_ns < SHORTEST_SLEEP_NS)
        duration_ns = SHORTEST_SLEEP_NS;
    uint64_t end_ns =
        duration_ns > INT64_MAX ? TURNS_NEVER : process.machine.pace.now_ns + duration_ns;
    for (;;) {
        uint64_t alarm_ns = pending_alarm_ns();
        bool alarm_is_due = alarm_ns != 0 && alarm_ns <= end_ns;
        uint64_t until_ns = alarm_is_due ? alarm_ns : end_ns;
        int result =
            until_ns != TURNS_NEVER && may_skip_turn(wakers) ? 0 : await_turn(until_ns, wakers);
        if (result != 0)
            return result;
        process_idle_until(LOG_SLEEP, until_ns);
        if (!alarm_is_due)
            return 0;
        bool interrupts = alarm_would_interrupt(wakers);
        raise_alarm(alarm_ns);
        if (interrupts) {
            if (wakers->mask)
                poll_wakers(wakers); /* delivers the signal under that mask */
            return fail_with(EINTR);
        }
    }
}
