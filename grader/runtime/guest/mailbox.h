/* The memory through which a job and its grader talk.
 *
 * A process that needs the grader fills in its own entry, changes the bell, and sleeps until the
 * grader has cleared the request. The job can write all of this, so everything here is a claim. The
 * grader believes one that can only cost the job its marks, and checks any other with Linux: that a
 * process id is the job's, that a child was killed from outside, that no process can be made. */
#ifndef GRADER_RUNTIME_GUEST_MAILBOX_H
#define GRADER_RUNTIME_GUEST_MAILBOX_H

#include "grader/machine/exchange.h"

#include <linux/futex.h>
#include <signal.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum {
    GUEST_PROCESS_LIMIT = PROCESS_LIMIT,
    GUEST_TIMER_COUNT = 2,
    GUEST_KEPT_OUTPUT_BYTES = 65536, /* the rest is discarded */
    /* The program starts with these two descriptors, maps them and closes them. */
    MAILBOX_MEMORY_FD = 3,
    MAILBOX_FD = 4,
    /* A spare argument by which the filter tells our own calls from the student's. */
    MAILBOX_MARK = 0x62656e63,
    MAILBOX_SMALL_MAPPING_BYTES = 4096, /* a larger shared one must be announced */
    MAILBOX_FRAME_LIMIT = 16,
};

/* Where memory_checks.c keeps its shadow. The compiler is told the same. It is no power of
 * two, or clang would combine it with an address by | where gcc adds. */
#define MAILBOX_SHADOW_OFFSET UINT64_C(0x1000008000)

enum mailbox_checks {
    MAILBOX_CHECK_NOTHING, /* the real sanitizers do it */
    MAILBOX_CHECK_BOUNDS,
    MAILBOX_CHECK_UNSET_TOO,
};

/* Why the job asks to be ended. The first reason stays. */
enum mailbox_stop {
    MAILBOX_RUNNING,
    MAILBOX_FINISHED, /* as if it had exited with status 0 */
    MAILBOX_TOO_MANY_FORKS,
    MAILBOX_FAULT,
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
    MAILBOX_ASK,           /* call the run's serve function */
    MAILBOX_FORK_FAILED,   /* see whether the machine is full; if not, it will try again */
    MAILBOX_CHILD_KILLED,  /* see who did it, before a wait removes the evidence */
    MAILBOX_MEMORY_SHARED, /* see whether the job still fits in its memory */
};

struct mailbox_process {
    atomic_int pid;
    atomic_int parent_pid;
    atomic_uint request; /* a futex, which the grader clears once it has served the request */
    atomic_int kill_target, kill_signal, kill_errno;
    struct mailbox_timer timers[GUEST_TIMER_COUNT];
};

/* The first crash or memory error of any process. */
struct mailbox_fault {
    atomic_int signal;
    char words[200];                      /* of a memory error, to follow "your code" */
    uint64_t frames[MAILBOX_FRAME_LIMIT]; /* addresses of code, innermost first, up to a 0 */
};

struct mailbox {
    atomic_uint bell; /* a futex, which changes whenever the grader should look */
    atomic_uint stop;
    atomic_uint fork_count;
    _Atomic uint64_t fired_key;       /* the highest of any timer that has fired */
    _Atomic uint64_t endless_sleep_s; /* what the first process is in, if too long ever to end */
    _Atomic uint64_t shared_bytes;    /* of anonymous mappings; see refusal.c */
    enum mailbox_checks checks;
    atomic_uint suspect; /* it loaded what looks like memory without a value */
    atomic_uint quick;   /* see runtime_expect_quick */
    struct mailbox_fault fault;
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

/* The signals with which a person, or a system short of memory, ends a process. A job cannot raise
 * one except through the grader. */
static inline bool mailbox_is_kill_signal(int signal)
{
    return signal == SIGKILL || signal == SIGTERM || signal == SIGINT || signal == SIGQUIT;
}

#endif
