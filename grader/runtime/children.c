/* fork, the waits and signals.
 *
 * A child is a real process with a copy of the machine, a slot in the exchange and a log of its
 * own. The parent logs the fork, and later the wait that removed the child; at that wait its clock
 * moves on to the child's last moment. So the checks see the parent's own order of forks and waits,
 * and nothing of how Linux scheduled the two.
 *
 * WNOHANG needs care in both directions. A parent that polls must not see its simulated deadline
 * pass while a healthy child waits for a core, so each poll first lets the children take their
 * turn. But outside lockstep a child runs to its end in that turn, and then a single WNOHANG would
 * pass for a proper wait. So a poll misses a child whose clock is ahead of the parent's, as it
 * would on a real machine, until the parent has polled so often that it is clearly in a loop. */
#include "grader/runtime/process.h"

#include <sys/resource.h>
#include <unistd.h>

enum {
    MISSED_POLL_LIMIT = 500,
};

int __real_waitid(idtype_t type, id_t id, siginfo_t *info, int options);

/* A signal handler can wait while the log is busy, so a wait is noted first and logged after. */
static volatile struct {
    bool noted;
    int status;
} unlogged[PROCESS_LIMIT];
static volatile sig_atomic_t any_unlogged;

static bool is_live_child(const struct process_slot *slot)
{
    return slot->pid > 0 && slot->parent == process.slot_number && !slot->reaped;
}

/* 0 if there is none. */
static uint32_t slot_of_child(pid_t pid)
{
    for (uint32_t i = 1; i <= process.exchange->last_slot && i < PROCESS_LIMIT; i++)
        if (process.exchange->slots[i].pid == pid && is_live_child(&process.exchange->slots[i]))
            return i;
    return 0;
}

bool children_has_ended(const struct process_slot *slot)
{
    siginfo_t info = {0};
    return is_live_child(slot) &&
           __real_waitid(P_PID, (id_t)slot->pid, &info, WEXITED | WNOHANG | WNOWAIT) == 0 &&
           info.si_pid != 0;
}

static bool uses_sigchld(const sigset_t *blocked)
{
    struct sigaction action;
    sigaction(SIGCHLD, NULL, &action);
    return action.sa_handler != SIG_DFL || sigismember(blocked, SIGCHLD);
}

static void become_child(uint32_t slot, uint32_t chunk)
{
    struct exchange *exchange = process.exchange;
    struct machine machine = machine_fork(&process.machine);
    process = (struct process){.exchange = exchange,
                               .slot = &exchange->slots[slot],
                               .slot_number = slot,
                               .has_peer_or_alarm = true,
                               .machine = machine};
    process_use_chunk(chunk);
    process.slot->now_ns = machine.pace.now_ns;
}

static void record_child(uint32_t slot, uint32_t chunk, pid_t pid, const sigset_t *blocked)
{
    process.exchange->slots[slot].parent = process.slot_number;
    process.exchange->slots[slot].pid = pid;
    process_log(LOG_FORK, (uint64_t[]){slot, chunk});
    machine_fork(&process.machine);
    process.has_peer_or_alarm = true;
    process.live_children++;
    process.unwatched_child =
        process.machine.scenario->lockstep || uses_sigchld(blocked) ? 0 : slot;
    process.poll_count = 0;
    process.next_turn_ns = 0;
}

PROGRAM_API pid_t __wrap_fork(void)
{
    process_enter();
    uint64_t allowed = process.machine.scenario->forks_before_failing;
    if (allowed > 0 && process.machine.forks >= allowed)
        return fail_with(EAGAIN);
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    uint32_t slot = ++process.exchange->last_slot, chunk = process_claim_chunk();
    pid_t pid = guest_fork();
    int cause = errno;
    if (slot >= PROCESS_LIMIT) /* the sandbox has the same limit, and is ending the job */
        for (;;)
            sigsuspend(&all);
    if (pid == 0)
        become_child(slot, chunk);
    else
        record_child(slot, chunk, pid, &before);
    sigprocmask(SIG_SETMASK, &before, NULL);
    errno = cause;
    return pid;
}

void children_record_reaped(void)
{
    if (!any_unlogged || process.recording)
        return;
    any_unlogged = false;
    for (uint32_t slot = 1; slot < PROCESS_LIMIT; slot++) {
        if (!unlogged[slot].noted)
            continue;
        unlogged[slot].noted = false;
        process_idle_until(LOG_WAIT, process.exchange->slots[slot].now_ns);
        process_set_recording(true);
        process_log(LOG_REAP, (uint64_t[]){slot, (uint32_t)unlogged[slot].status});
        process_set_recording(false);
        process.live_children--;
    }
}

/* Returns false if the wait must find nothing. */
static bool before_waiting(int options)
{
    process_enter();
    if (!(options & WNOHANG)) {
        process.slot->wake_ns = TURNS_NEVER;
        process.unwatched_child = 0;
        return true;
    }
    while (process.live_children > 0 && turns_sleep(0, &(struct turns_wakers){0}) != 0)
        continue;
    if (process.unwatched_child == 0 || ++process.poll_count > MISSED_POLL_LIMIT ||
        process.exchange->slots[process.unwatched_child].now_ns <= process.machine.pace.now_ns)
        return true;
    sigset_t blocked;
    sigprocmask(SIG_BLOCK, NULL, &blocked);
    return uses_sigchld(&blocked);
}

/* As waitpid gives it. */
static int status_of(const siginfo_t *info)
{
    if (info->si_code == CLD_EXITED)
        return W_EXITCODE(info->si_status, 0);
    if (info->si_code == CLD_STOPPED)
        return W_STOPCODE(info->si_status);
    return info->si_code == CLD_CONTINUED ? __W_CONTINUED : W_EXITCODE(0, info->si_status);
}

PROGRAM_API int __wrap_waitid(idtype_t type, id_t id, siginfo_t *info, int options)
{
    siginfo_t seen = {0};
    int result = before_waiting(options) ? guest_waitid(type, id, &seen, options) : 0;
    int cause = errno, status = status_of(&seen);
    process.slot->wake_ns = 0;
    bool removed = !(options & WNOWAIT) && (WIFEXITED(status) || WIFSIGNALED(status));
    bool none_left = result < 0 && cause == ECHILD; /* with SIGCHLD ignored, a wait ends so */
    for (uint32_t i = 1; i <= process.exchange->last_slot && i < PROCESS_LIMIT; i++) {
        struct process_slot *slot = &process.exchange->slots[i];
        bool wanted = type != P_PID || (pid_t)id == slot->pid;
        if (is_live_child(slot) &&
            ((removed && slot->pid == seen.si_pid) || (none_left && wanted))) {
            slot->reaped = true;
            unlogged[i].status = status;
            unlogged[i].noted = true;
            any_unlogged = true;
        }
    }
    process_enter();
    if (result == 0 && info)
        *info = seen;
    errno = cause;
    return result;
}

/* A job is one process group, so a wait for its own group is a wait for any child. */
PROGRAM_API pid_t __wrap_wait4(pid_t pid, int *status, int options, struct rusage *usage)
{
    siginfo_t info;
    if (__wrap_waitid(pid > 0 ? P_PID : P_ALL, (id_t)pid, &info, options | WEXITED) != 0)
        return -1;
    if (info.si_pid != 0 && status)
        *status = status_of(&info);
    if (info.si_pid != 0 && usage)
        *usage = (struct rusage){0};
    return info.si_pid;
}

PROGRAM_API pid_t __wrap_wait3(int *status, int options, struct rusage *usage)
{
    return __wrap_wait4(-1, status, options, usage);
}

PROGRAM_API pid_t __wrap_waitpid(pid_t pid, int *status, int options)
{
    return __wrap_wait4(pid, status, options, NULL);
}

PROGRAM_API pid_t __wrap_wait(int *status)
{
    return __wrap_wait4(-1, status, 0, NULL);
}

PROGRAM_API int __wrap_kill(pid_t pid, int signal)
{
    process_enter();
    uint32_t slot = slot_of_child(pid);
    if (slot > 0 && signal != 0) {
        process.exchange->slots[slot].signalled = true;
        if (!process.recording) {
            process_set_recording(true);
            process_log(LOG_KILL, (uint64_t[]){slot, (uint32_t)signal});
            process_set_recording(false);
        }
    }
    return guest_kill(pid, signal);
}

PROGRAM_API int __wrap_raise(int signal)
{
    return guest_kill(getpid(), signal);
}

static _Noreturn void die_of(int signal)
{
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, signal);
    sigaction(signal, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    sigprocmask(SIG_UNBLOCK, &only, NULL);
    guest_kill(getpid(), signal);
    _exit(128 + signal);
}

PROGRAM_API _Noreturn void __wrap_abort(void)
{
    guest_kill(getpid(), SIGABRT);
    die_of(SIGABRT);
}

void children_end_as(enum fate fate, int code)
{
    if (fate == FATE_EXITS)
        _exit(code);
    if (fate == FATE_CRASHES)
        die_of(code);
    for (;;)
        turns_sleep(TURNS_NEVER, &(struct turns_wakers){0});
}
