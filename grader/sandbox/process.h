/* What Linux says about one of a job's processes. owner is the job's own user, or 0. */
#ifndef GRADER_SANDBOX_PROCESS_H
#define GRADER_SANDBOX_PROCESS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/types.h>

struct process_usage {
    uint64_t cpu_ms;
    uint64_t resident_bytes;
};

enum process_state {
    PROCESS_ENDED,
    PROCESS_ACTIVE,
    PROCESS_ASLEEP,
};

enum process_wait {
    PROCESS_NOT_WAITING,
    PROCESS_WAITING,          /* off every run queue until something wakes it */
    PROCESS_WAITING_A_WHILE,  /* in a real sleep, which ends by itself */
    PROCESS_PROBABLY_WAITING, /* this system does not let us ask */
};

/* What a waiting process is waiting for. */
enum process_need {
    PROCESS_NEEDS_UNKNOWN,
    PROCESS_NEEDS_CHILD,
    PROCESS_NEEDS_DATA,
    PROCESS_NEEDS_ROOM,
    PROCESS_NEEDS_DESCRIPTOR,
    PROCESS_NEEDS_SIGNAL,
    PROCESS_NEEDS_LOCK,
    PROCESS_NEEDS_CONTINUING,
    PROCESS_NEED_COUNT,
};

/* False if it is gone. */
bool process_usage(pid_t pid, struct process_usage *usage);

/* Memory with each page divided among its users. */
struct process_share {
    uint64_t bytes;
    uint64_t private_bytes; /* the part outside shared mappings; 0 if Linux is too old to say */
};

/* Slow, and false if it cannot be had. */
bool process_fair_share(pid_t pid, uid_t owner, struct process_share *share);

/* The list of its mappings, as in proc(5), or NULL. The caller closes it. */
FILE *process_open_maps(pid_t pid, uid_t owner);

/* The signal that has stopped it, or that killed it if nobody has waited for it yet; or 0. Every
 * way of stopping counts as SIGSTOP. */
int process_halting_signal(pid_t pid, uid_t owner);

/* Also counts how often it has left a core. */
enum process_state process_state(pid_t pid, uint64_t *switches);

/* A process calls itself asleep a moment before it is, and on a busy machine it can lose its core
 * in that moment. This asks the scheduler instead. */
enum process_wait process_wait(pid_t pid, uid_t owner);
enum process_need process_need(pid_t pid, uid_t owner);

#endif
