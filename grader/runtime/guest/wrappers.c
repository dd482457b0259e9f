/* The link puts these in place of the C library's functions.
 *
 * Linux kills a process that makes a refused call while SIGSYS is blocked, and if nobody waits for
 * it, nobody learns why. So SIGSYS is kept out of every mask. And each way to fork is counted,
 * because the grader cannot see a child that comes and goes between two of its looks. */
#include "grader/runtime/guest/mailbox.h"

#include <stdarg.h>

int __real_sigprocmask(int how, const sigset_t *set, sigset_t *previous);
int __real_pthread_sigmask(int how, const sigset_t *set, sigset_t *previous);
int __real_sigsuspend(const sigset_t *set);
int __real_sigaction(int signal, const struct sigaction *action, struct sigaction *previous);
pid_t __real__Fork(void);

static const sigset_t *without_sigsys(const sigset_t *set, sigset_t *copy)
{
    if (!set)
        return NULL;
    *copy = *set;
    sigdelset(copy, SIGSYS);
    return copy;
}

GUEST_API int __wrap_sigprocmask(int how, const sigset_t *set, sigset_t *previous)
{
    sigset_t copy;
    return __real_sigprocmask(how, without_sigsys(set, &copy), previous);
}

GUEST_API int __wrap_pthread_sigmask(int how, const sigset_t *set, sigset_t *previous)
{
    sigset_t copy;
    return __real_pthread_sigmask(how, without_sigsys(set, &copy), previous);
}

GUEST_API int __wrap_sigsuspend(const sigset_t *set)
{
    sigset_t copy;
    return __real_sigsuspend(without_sigsys(set, &copy));
}

GUEST_API int __wrap_sigaction(int signal, const struct sigaction *action,
                               struct sigaction *previous)
{
    if (!action)
        return __real_sigaction(signal, NULL, previous);
    struct sigaction copy = *action;
    sigdelset(&copy.sa_mask, SIGSYS);
    return __real_sigaction(signal, &copy, previous);
}

/* Every fork of the C library's, under whatever name, ends here. */
GUEST_API pid_t __wrap__Fork(void)
{
    return guest_fork_with(__real__Fork);
}

GUEST_API long __wrap_syscall(long call, ...)
{
    if (call == SYS_clone)
        guest_stop(MAILBOX_REFUSED_CALL + SYS_clone);
    long words[6];
    va_list list;
    va_start(list, call);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        words[i] = va_arg(list, long);
    va_end(list);
    long result = __real_syscall(call, words[0], words[1], words[2], words[3], words[4], words[5]);
    if (call == SYS_rt_sigprocmask && words[1] != 0) {
        uint64_t sigsys = UINT64_C(1) << (SIGSYS - 1);
        __real_syscall(call, SIG_UNBLOCK, &sigsys, NULL, sizeof sigsys);
    }
    return result;
}

/* These either block every signal by themselves, or make a process that would not be counted. */
#define REFUSE(function, call)                                                                     \
    GUEST_API void __wrap_##function(void)                                                         \
    {                                                                                              \
        guest_stop(MAILBOX_REFUSED_CALL + (call));                                                 \
    }

REFUSE(clone, SYS_clone)
REFUSE(pthread_create, SYS_clone)
REFUSE(thrd_create, SYS_clone)
REFUSE(system, SYS_execve)
REFUSE(popen, SYS_execve)
REFUSE(posix_spawn, SYS_execve)
REFUSE(posix_spawnp, SYS_execve)
