/* The least that a driver does: route forks, kills and waits through the sandbox's guest side. */
#include "grader/runtime/guest/guest.h"

int attempt(void);

int main(void)
{
    return attempt();
}

pid_t __wrap_fork(void)
{
    return guest_fork();
}

int __wrap_kill(pid_t pid, int signal)
{
    return guest_kill(pid, signal);
}

pid_t __wrap_wait(int *status)
{
    siginfo_t info;
    if (guest_waitid(P_ALL, 0, &info, WEXITED) != 0)
        return -1;
    if (status)
        *status = info.si_code == CLD_EXITED ? W_EXITCODE(info.si_status, 0) : info.si_status;
    return info.si_pid;
}

void guest_ask(void)
{
    guest_request(MAILBOX_ASK);
}

void guest_end_job(void)
{
    guest_stop(MAILBOX_FINISHED);
}
