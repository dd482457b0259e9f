/* Tells the grader which call the filter refused, so that the report can name it. This only
 * improves the message: the filter refuses the call whatever becomes of the code here. */
#include "grader/runtime/guest/mailbox.h"

#include <errno.h>
#include <signal.h>
#include <ucontext.h>

#if defined(__x86_64__)
#define ARGUMENT(context, n) ((context)->uc_mcontext.gregs[(int[]){REG_RDI, REG_RSI, REG_RDX}[n]])
#define SET_RESULT(context, value) ((context)->uc_mcontext.gregs[REG_RAX] = (value))
#elif defined(__aarch64__)
#define ARGUMENT(context, n) ((context)->uc_mcontext.regs[n])
#define SET_RESULT(context, value) ((context)->uc_mcontext.regs[0] = (unsigned long long)(value))
#else
#error "The sandbox supports x86-64 and aarch64."
#endif

/* The C library signals its own process when it finds a damaged heap or a failed assertion. A
 * filter cannot tell whose process id that is, so those calls go through the grader too. */
static void on_refused_call(int signal, siginfo_t *info, void *raw_context)
{
    (void)signal;
    ucontext_t *context = raw_context;
    int call = info->si_syscall;
    if (call != SYS_kill && call != SYS_tkill && call != SYS_tgkill)
        guest_stop(MAILBOX_REFUSED_CALL + (unsigned)call);
    int sent = (int)ARGUMENT(context, call == SYS_tgkill ? 2 : 1);
    SET_RESULT(context, guest_kill((pid_t)ARGUMENT(context, 0), sent) == 0 ? 0 : -errno);
}

/* The C library cannot pass the mark. It can supply the code that returns from a handler, though,
 * so the handler is installed for another signal first and copied from there. */
static void watch_refusals(void)
{
    struct sigaction action = {.sa_sigaction = on_refused_call,
                               .sa_flags = SA_SIGINFO | SA_NODEFER};
    uint64_t as_the_kernel_has_it[4], unset[4] = {0};
    size_t mask_size = sizeof(uint64_t);
    sigaction(SIGUSR1, &action, NULL);
    syscall(SYS_rt_sigaction, SIGUSR1, unset, as_the_kernel_has_it, mask_size);
    syscall(SYS_rt_sigaction, (long)SIGSYS, as_the_kernel_has_it, NULL, mask_size,
            (long)MAILBOX_HANDLER_MARK);
}

__attribute__((used, section(".preinit_array"))) static void (*watch_first)(void) = watch_refusals;

/* These functions block every signal before their system call, so the handler would never run.
 * The link puts the following in their place. */
#define REFUSE(function, call)                                                                     \
    __attribute__((visibility("default"))) void __wrap_##function(void)                            \
    {                                                                                              \
        guest_stop(MAILBOX_REFUSED_CALL + (call));                                                 \
    }

REFUSE(pthread_create, SYS_clone)
REFUSE(thrd_create, SYS_clone)
REFUSE(system, SYS_execve)
REFUSE(popen, SYS_execve)
REFUSE(posix_spawn, SYS_execve)
REFUSE(posix_spawnp, SYS_execve)
