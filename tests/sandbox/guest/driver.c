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
    return guest_wait(-1, status, 0);
}
