/* The memory through which a job and its grader talk. The job can write all of it, so the grader
 * acts on a process id only after the kernel has confirmed that it belongs to the job. */
#ifndef GRADER_RUNTIME_GUEST_MAILBOX_H
#define GRADER_RUNTIME_GUEST_MAILBOX_H

#include "grader/runtime/guest/guest.h"

#include <linux/futex.h>
#include <stdatomic.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum {
    /* The program starts with these two descriptors, maps them and closes them. */
    MAILBOX_MEMORY_FD = 3,
    MAILBOX_FD = 4,
    /* A spare argument by which the filter tells our SIGSYS handler from one that replaces it. */
    MAILBOX_HANDLER_MARK = 0x62656e63,
};

/* Why the job asks to be ended. The first reason stays. */
enum mailbox_stop {
    MAILBOX_RUNNING,
    MAILBOX_FINISHED,
    MAILBOX_TOO_MANY_FORKS,
    MAILBOX_FORK_FAILED,
    MAILBOX_REFUSED_UNNAMED,
    MAILBOX_REFUSED_CALL, /* plus the number of the system call */
};

struct mailbox_timer {
    _Atomic uint64_t key;
    atomic_int signal; /* 0 while it is not armed */
};

enum mailbox_request {
    MAILBOX_NO_REQUEST,
    MAILBOX_KILL,
    MAILBOX_ASK,
};

struct mailbox_process {
    atomic_int pid;
    atomic_int parent_pid;
    atomic_uint request; /* a futex, which the grader clears once it has served the request */
    atomic_int kill_target, kill_signal, kill_errno;
    struct mailbox_timer timers[GUEST_TIMER_COUNT];
};

struct mailbox {
    atomic_uint bell; /* a futex, which changes whenever the grader should look */
    atomic_uint stop;
    atomic_uint fork_count;
    _Atomic uint64_t fired_key;
    struct mailbox_process processes[GUEST_PROCESS_LIMIT]; /* oldest first */
};

static inline unsigned mailbox_process_count(const struct mailbox *mailbox)
{
    unsigned forks = mailbox->fork_count;
    return forks < GUEST_PROCESS_LIMIT ? forks + 1 : GUEST_PROCESS_LIMIT;
}

/* Returns at once unless the word still holds what was seen. The timeout may be NULL. */
static inline void mailbox_wait(atomic_uint *word, unsigned seen, const struct timespec *timeout)
{
    syscall(SYS_futex, word, FUTEX_WAIT, seen, timeout, NULL, 0);
}

static inline void mailbox_wake(atomic_uint *word)
{
    syscall(SYS_futex, word, FUTEX_WAKE, 1, NULL, NULL, 0);
}

/* Inside the program: records the reason and waits to be killed. */
_Noreturn void guest_stop(unsigned reason);

#endif
