#include "grader/runtime/guest/guest.h"

#include "grader/runtime/guest/mailbox.h"

#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/mman.h>
#include <sys/resource.h>

/* The C library's other name for fork, which --wrap=fork leaves alone. */
pid_t __fork(void);

static struct mailbox *mailbox;
static struct mailbox_process *self;
static void *memory;
static uint64_t inherited_peak_bytes; /* Linux starts the figure from the grader's own size */

static uint64_t peak_bytes(void)
{
    struct rusage usage = {0};
    syscall(SYS_getrusage, RUSAGE_SELF, &usage);
    return (uint64_t)usage.ru_maxrss * 1024;
}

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
    if (mailbox)
        return;
    memory = map_and_close(MAILBOX_MEMORY_FD);
    mailbox = map_and_close(MAILBOX_FD);
    self = &mailbox->processes[0];
    self->pid = getpid();
    inherited_peak_bytes = peak_bytes();
}

__attribute__((used, section(".preinit_array"))) static void (*attach_first)(void) = attach;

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
    mailbox->bell++;
    mailbox_wake(&mailbox->bell);
}

void guest_stop(unsigned reason)
{
    attach();
    block_signals();
    unsigned running = MAILBOX_RUNNING;
    atomic_compare_exchange_strong(&mailbox->stop, &running, reason);
    ring();
    for (atomic_uint never = 0;;)
        mailbox_wait(&never, 0, NULL);
}

void guest_end_job(void)
{
    guest_stop(MAILBOX_FINISHED);
}

void *guest_memory(void)
{
    attach();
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
    attach();
    int previous_errno = errno;
    uint64_t mask = block_signals();
    await_grader(request);
    swap_signal_mask(mask);
    errno = previous_errno;
}

void guest_ask(void)
{
    guest_request(MAILBOX_ASK);
}

pid_t guest_fork_with(pid_t (*make)(void))
{
    static bool counted; /* the C library's fork calls _Fork, which comes here again */
    if (counted)
        return make();
    attach();
    unsigned index = ++mailbox->fork_count;
    if (index >= GUEST_PROCESS_LIMIT)
        guest_stop(MAILBOX_TOO_MANY_FORKS);
    struct mailbox_process *child = &mailbox->processes[index];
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
    for (unsigned i = 1; i < mailbox_process_count(mailbox); i++)
        if (pid > 0 && mailbox->processes[i].pid == pid && mailbox->processes[i].parent_pid == own)
            return true;
    return pid == own;
}

int guest_kill(pid_t pid, int signal)
{
    attach();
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

void guest_check_memory(void)
{
    attach();
    uint64_t peak = peak_bytes();
    if (peak > mailbox->memory_limit_bytes && peak > inherited_peak_bytes)
        guest_stop(MAILBOX_OUT_OF_MEMORY);
}

void guest_note_endless_sleep(uint64_t seconds)
{
    attach();
    self->endless_sleep_s = seconds;
}

static struct mailbox_timer *own_timer(unsigned timer)
{
    attach();
    return &self->timers[timer % GUEST_TIMER_COUNT];
}

void guest_arm_timer(unsigned timer, uint64_t key, int signal)
{
    own_timer(timer)->key = key;
    own_timer(timer)->signal = signal;
    ring();
}

void guest_disarm_timer(unsigned timer)
{
    own_timer(timer)->signal = 0;
}

int guest_timer_is_armed(unsigned timer)
{
    return own_timer(timer)->signal != 0;
}

uint64_t guest_fired_key(void)
{
    attach();
    return mailbox->fired_key;
}
