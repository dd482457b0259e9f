/* A wait removes the only record of how a child died. So each wait first looks without removing,
 * and if the child was killed, the grader reads that record for itself. */
#include "grader/runtime/guest/mailbox.h"

/* Returns the child that the wait would find, 0 for none yet, or -1. */
static pid_t look_first(idtype_t type, id_t id, int options)
{
    siginfo_t info = {0};
    if (syscall(SYS_waitid, type, id, &info, options | WNOWAIT, NULL) < 0)
        return -1;
    bool killed = info.si_code == CLD_KILLED || info.si_code == CLD_DUMPED;
    if (killed && info.si_status == SIGSYS)
        guest_stop(MAILBOX_REFUSED_UNNAMED);
    if (killed && mailbox_is_kill_signal(info.si_status))
        guest_request(MAILBOX_CHILD_KILLED);
    return info.si_pid;
}

/* Otherwise a handler could take the child between the look and the wait. */
static sigset_t block_sigchld(void)
{
    sigset_t only, previous;
    sigemptyset(&only);
    sigaddset(&only, SIGCHLD);
    sigprocmask(SIG_BLOCK, &only, &previous);
    return previous;
}

pid_t guest_wait(pid_t pid, int *status, int options)
{
    sigset_t previous = block_sigchld();
    idtype_t type = pid > 0 ? P_PID : pid < -1 ? P_PGID : P_ALL; /* a job is one group */
    pid_t found = look_first(type, pid < 0 ? -(id_t)pid : (id_t)pid, options | WEXITED);
    if (found > 0)
        found = (pid_t)syscall(SYS_wait4, found, status, options, NULL);
    sigprocmask(SIG_SETMASK, &previous, NULL);
    return found;
}

int guest_waitid(idtype_t type, id_t id, siginfo_t *info, int options)
{
    sigset_t previous = block_sigchld();
    *info = (siginfo_t){0};
    int result = look_first(type, id, options);
    if (result > 0)
        result = (int)syscall(SYS_waitid, P_PID, result, info, options, NULL);
    sigprocmask(SIG_SETMASK, &previous, NULL);
    return result;
}
