#include "grader/runtime/guest/guest.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unwind.h>

/* The C library's other name for fork, which --wrap=fork leaves alone. */
pid_t __fork(void);

struct mailbox *guest_mailbox;
static struct mailbox_process *self;
static void *memory;

static void *map_and_close(int fd)
{
    size_t size = (size_t)lseek(fd, 0, SEEK_END);
    void *data = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    if (data == MAP_FAILED)
        __builtin_trap();
    syscall(SYS_close, fd);
    return data;
}

static void attach(void)
{
    if (guest_mailbox)
        return;
    memory = map_and_close(MAILBOX_MEMORY_FD);
    guest_mailbox = map_and_close(MAILBOX_FD);
    self = &guest_mailbox->processes[0];
    self->pid = getpid();
}

static uint64_t swap_signal_mask(uint64_t mask)
{
    uint64_t previous = 0;
    __real_syscall(SYS_rt_sigprocmask, SIG_SETMASK, &mask, &previous, sizeof mask);
    return previous;
}

static uint64_t block_signals(void)
{
    return swap_signal_mask(~(UINT64_C(1) << (SIGSYS - 1)));
}

static void ring(void)
{
    guest_mailbox->bell++;
    mailbox_wake(&guest_mailbox->bell);
}

static _Noreturn void await_end(void)
{
    for (atomic_uint never = 0;;)
        mailbox_wait(&never, 0, NULL);
}

void guest_stop(unsigned reason)
{
    attach();
    block_signals();
    unsigned running = MAILBOX_RUNNING;
    atomic_compare_exchange_strong(&guest_mailbox->stop, &running, reason);
    ring();
    await_end();
}

void *guest_memory(void)
{
    return memory;
}

/* It sleeps rather than spins, so the CPU time that it costs does not grow with the wait. */
static void await_grader(enum mailbox_request request)
{
    self->request = request;
    ring();
    while (self->request == request)
        mailbox_wait(&self->request, request, NULL);
}

void guest_request(enum mailbox_request request)
{
    int previous_errno = errno;
    uint64_t mask = block_signals();
    await_grader(request);
    swap_signal_mask(mask);
    errno = previous_errno;
}

pid_t guest_fork_with(pid_t (*make)(void))
{
    static bool counted; /* the C library's fork calls _Fork, which comes here again */
    if (counted)
        return make();
    unsigned index = ++guest_mailbox->fork_count;
    if (index >= GUEST_PROCESS_LIMIT)
        guest_stop(MAILBOX_TOO_MANY_FORKS);
    struct mailbox_process *child = &guest_mailbox->processes[index];
    child->parent_pid = getpid();

    /* No handler may run in the child before it knows which entry is its own. */
    uint64_t mask = block_signals();
    counted = true;
    pid_t pid;
    while ((pid = make()) < 0)
        await_grader(MAILBOX_FORK_FAILED);
    counted = false;
    if (pid == 0)
        self = child;
    child->pid = pid == 0 ? getpid() : pid;
    swap_signal_mask(mask);
    return pid;
}

pid_t guest_fork(void)
{
    return guest_fork_with(__fork);
}

static bool is_self_or_child(pid_t pid)
{
    pid_t own = getpid();
    for (unsigned i = 1; i < mailbox_process_count(guest_mailbox); i++)
        if (pid > 0 && guest_mailbox->processes[i].pid == pid &&
            guest_mailbox->processes[i].parent_pid == own)
            return true;
    return pid == own;
}

int guest_kill(pid_t pid, int signal)
{
    if (!is_self_or_child(pid))
        guest_stop(MAILBOX_REFUSED_CALL + SYS_kill);
    int previous_errno = errno;

    /* A signal to oneself arrives when the mask is restored, with the request complete. */
    uint64_t mask = block_signals();
    self->kill_target = pid;
    self->kill_signal = signal;
    await_grader(MAILBOX_KILL);
    int failure = self->kill_errno;
    swap_signal_mask(mask);

    errno = failure ? failure : previous_errno;
    return failure ? -1 : 0;
}

/* A wait removes the only record of how a child died. So each wait first looks without removing,
 * and if the child was killed, the grader reads that record for itself. */
int guest_waitid(idtype_t type, id_t id, siginfo_t *info, int options)
{
    sigset_t only, previous; /* or a handler could take the child between the look and the wait */
    sigemptyset(&only);
    sigaddset(&only, SIGCHLD);
    sigprocmask(SIG_BLOCK, &only, &previous);
    *info = (siginfo_t){0};
    long result = syscall(SYS_waitid, type, id, info, options | WNOWAIT, NULL);
    bool killed = info->si_code == CLD_KILLED || info->si_code == CLD_DUMPED;
    if (killed && info->si_status == SIGSYS)
        guest_stop(MAILBOX_REFUSED_UNNAMED);
    if (killed && mailbox_is_kill_signal(info->si_status))
        guest_request(MAILBOX_CHILD_KILLED);
    if (info->si_pid != 0)
        result = syscall(SYS_waitid, P_PID, info->si_pid, info, options, NULL);
    sigprocmask(SIG_SETMASK, &previous, NULL);
    return (int)result;
}

void guest_arm_timer(unsigned timer, uint64_t key, int signal)
{
    self->timers[timer].key = key;
    self->timers[timer].signal = signal;
    ring();
}

void guest_disarm_timer(unsigned timer)
{
    self->timers[timer].signal = 0;
}

int guest_timer_is_armed(unsigned timer)
{
    return self->timers[timer].signal != 0;
}

/* Crashes and memory errors. */

static _Unwind_Reason_Code note_frame(struct _Unwind_Context *context, void *frame_count)
{
    size_t *count = frame_count;
    int is_exact = 0;
    uintptr_t address = _Unwind_GetIPInfo(context, &is_exact);
    guest_mailbox->fault.frames[(*count)++] =
        is_exact ? address : address - 1; /* inside the call */
    return *count < MAILBOX_FRAME_LIMIT ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/* The frames come last, since following a damaged stack may itself crash. */
static _Noreturn void end_with_fault(int signal, const char *words)
{
    int none = 0;
    if (!atomic_compare_exchange_strong(&guest_mailbox->fault.signal, &none, signal))
        await_end();
    snprintf(guest_mailbox->fault.words, sizeof guest_mailbox->fault.words, "%s", words);
    _Unwind_Backtrace(note_frame, &(size_t){0});
    guest_stop(MAILBOX_FAULT);
}

void guest_fail(const char *format, ...)
{
    char words[sizeof guest_mailbox->fault.words];
    va_list values;
    va_start(values, format);
    vsnprintf(words, sizeof words, format, values);
    va_end(values);
    end_with_fault(SIGSEGV, words);
}

/* A child may abort or raise a signal on purpose, for its parent to see. A fault that the processor
 * raises is a bug in whichever process it happens, and ends the job. */
static void on_crash(int signal, siginfo_t *info, void *context)
{
    (void)context;
    if (info->si_code > 0 || self == &guest_mailbox->processes[0])
        end_with_fault(signal, "");
    guest_kill(getpid(), signal);
}

static void start(void)
{
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
    static char spare_stack[1 << 16]; /* for when the stack itself has overflowed */
    attach();
    if (guest_mailbox->checks == MAILBOX_CHECK_NOTHING) {
        /* Nothing confines this run, and all that is wanted of it is what the sanitizers say. */
        dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
        return;
    }
    memory_checks_start(guest_mailbox->checks);
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    struct sigaction action = {.sa_sigaction = on_crash,
                               .sa_flags = (int)(SA_SIGINFO | SA_ONSTACK | SA_RESETHAND)};
    for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++)
        sigaction(crashes[i], &action, NULL);
}

__attribute__((used, section(".preinit_array"))) static void (*start_first)(void) = start;
