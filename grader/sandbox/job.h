/* One command and all its descendants, confined and watched until none of them is left.
 *
 * The first process starts a session and the filter keeps the rest in it, so a job is a process
 * group, which one signal kills. The grader is their subreaper, so it can wait for them all. */
#ifndef GRADER_SANDBOX_JOB_H
#define GRADER_SANDBOX_JOB_H

#include "grader/sandbox/cell.h"
#include "grader/sandbox/census.h"
#include "grader/sandbox/policy.h"
#include "grader/sandbox/sandbox.h"

#define MEBIBYTE (UINT64_C(1) << 20)

enum {
    WAITING_TICK_US = 10000, /* between measurements; most runs end before the first */
    JOB_STUCK_MS = 300,      /* of CPU time without advancing, where the program should be quick */
    JOB_LARGEST_FILE_BYTES = 32 << 20,
    JOB_STACK_BYTES = 8 << 20,
};

struct job_limits {
    uint32_t cpu_ms;        /* of all processes together */
    uint32_t idle_ms;       /* with every process asleep */
    uint64_t memory_bytes;  /* in use, of all processes together */
    uint64_t address_bytes; /* reserved, of each process */
    uint64_t file_bytes;    /* of the output, and of each file written */
};

struct job {
    const struct cell *cell;
    const char *const *arguments; /* the first is the path; both lists end with NULL */
    const char *const *environment;
    struct job_limits limits;
    const struct policy *policy; /* or NULL */
    int landlock_fd;             /* or -1 */
    int memory_fd; /* a program's shared memory; -1 for a tool, which has no mailbox */
    enum mailbox_checks checks;
    struct sandbox_hooks hooks;
};

/* In order of rank. A job can meet several, and which we notice first is a matter of chance. So its
 * ending is the highest that is known once all its processes have gone. */
enum job_ending {
    JOB_RUNNING,
    JOB_NO_PROGRESS, /* this, JOB_NO_ROOM and JOB_KILLED_FROM_OUTSIDE are the machine's doing */
    JOB_NO_ROOM,
    JOB_IDLE_TOO_LONG,
    JOB_BLOCKED,
    JOB_STUCK,
    JOB_OUT_OF_CPU,
    JOB_EXITED,
    JOB_SIGNALLED,
    JOB_KILLED_FROM_OUTSIDE,
    JOB_OUT_OF_MEMORY,
    JOB_TOO_MUCH_OUTPUT,
    JOB_TOO_MANY_PROCESSES,
    JOB_REFUSED,
};

struct job_result {
    enum job_ending ending;
    int detail; /* the exit status, the signal, or the refused call's number (-1 if unknown) */
    bool suspect;
    struct mailbox_fault fault; /* untrusted; all zeros unless the program recorded one */
    char waits[512];            /* if it is blocked: sentences on what for, each after a space */
};

/* Appends the start of what the job printed to output. A job that the machine kept from its
 * proper end is an error, and has no result. */
bool job_run(const struct job *job, struct job_result *result, struct text *output,
             struct error *error);

/* The first step of that, in launch.c. Returns once the command has replaced the child: its process
 * id, which is also its group's, or -1. If any restriction cannot be applied, nothing is run. */
pid_t job_launch(const struct job *job, int output_fd, int mailbox_fd, struct error *error);

/* The limits on a job that is not using its CPU time, and whose doing that is. Start with {0}. */
struct waiting {
    uint64_t wall_us, runnable_us;
    uint64_t idle_us;  /* with every process asleep */
    uint64_t quiet_us; /* since any could last have woken another */
};

/* Returns JOB_RUNNING if the job may go on. runnable says that a process was on a core or waiting
 * for one. */
enum job_ending waiting_tick(struct waiting *waiting, const struct job *job, uint64_t elapsed_us,
                             enum census_activity activity, bool runnable);

/* explain.c */

/* These leave the outcome's output as it is. place is where it crashed, such as "line 7 of
 * ex15.c", or NULL. */
void explain_program(const struct job_result *result, const struct job_limits *limits,
                     const char *place, struct sandbox_outcome *outcome);
void explain_compiler(const struct job_result *result, const struct job_limits *limits,
                      struct sandbox_outcome *outcome);

/* Makes the outcome a failure to compile. */
__attribute__((format(printf, 2, 3))) void explain_rejection(struct sandbox_outcome *outcome,
                                                             const char *format, ...);

/* host.c */

/* False if an inherited limit could have made a job fail that kept within memory_bytes. */
bool host_allows_memory(uint64_t memory_bytes, struct error *error);

/* Finds out by forking, as the job's own user unless that is 0. */
bool host_has_room_for_process(uid_t user);

#endif
