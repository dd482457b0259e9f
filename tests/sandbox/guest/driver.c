/* The least that a driver does: route forks, kills and waits through the sandbox's guest side. */
#include "grader/runtime/guest/guest.h"

#include <sys/wait.h>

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
    int own = 0;
    pid_t pid = waitpid(-1, &own, 0);
    guest_saw_exit(pid, own);
    if (status)
        *status = own;
    return pid;
}
