/* One command and all its descendants, confined and watched until none of them is left.
 *
 * The first process starts a session and the filter keeps the rest in it, so a job is a process
 * group, which one signal kills. The grader is their subreaper, so it can wait for them all. */
#ifndef GRADER_SANDBOX_JOB_H
#define GRADER_SANDBOX_JOB_H

#include "grader/sandbox/cell.h"
#include "grader/sandbox/policy.h"

#include <stdint.h>

#define MEBIBYTE (UINT64_C(1) << 20)

enum {
    JOB_KEPT_OUTPUT_BYTES = 65536,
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
    void (*serve)(void *context); /* or NULL */
    void *serve_context;
};

enum job_ending {
    JOB_RUNNING,
    JOB_EXITED,
    JOB_SIGNALLED,
    JOB_OUT_OF_CPU,
    JOB_BLOCKED,
    JOB_OUT_OF_WALL_TIME,
    JOB_OUT_OF_MEMORY,
    JOB_TOO_MUCH_OUTPUT,
    JOB_TOO_MANY_PROCESSES,
    JOB_STARVED,
    JOB_REFUSED,
};

struct job_result {
    enum job_ending ending;
    int detail; /* the exit status, the signal, or the refused call's number (-1 if unknown) */
};

/* Appends the start of what the job printed to output. */
bool job_run(const struct job *job, struct job_result *result, struct text *output,
             struct error *error);

#endif
