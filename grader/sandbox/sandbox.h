/* Compiles and runs a stranger's C. The sandbox knows nothing of exercises.
 *
 * Opening it makes a cell (cell.h): a private folder, a user, and a keeper process that cleans up
 * if the grader dies. Each step of compiling, and each run, is then a job (job.h) in that cell.
 * launch.c starts the job with its limits, Landlock and the filter of policy.c already in force,
 * and job.c follows it to its end. It learns what the job has used, and whether it can still move,
 * from the census (census.h). What a filter cannot decide, such as whether a process may be killed,
 * the program asks for through the mailbox (runtime/guest/mailbox.h). explain.c puts the ending
 * into words.
 *
 * Every program checks its own use of memory (runtime/guest/memory_checks.c). But the optimiser
 * keeps variables where no check can see them, and line numbers cost time. So when a program gives
 * cause, the same source is built a second time, unoptimised, as the "probe". The probe finds reads
 * of uninitialised memory, and says on which line an error or a crash happened.
 *
 * The sandbox's own faults, and the machine's, travel apart from the program's: a function returns
 * false and sets the error when it could not do its job, or when something else ended the job.
 * Whatever the program did is an outcome, and nothing that a program writes can make it an error.
 */
#ifndef GRADER_SANDBOX_SANDBOX_H
#define GRADER_SANDBOX_SANDBOX_H

#include "grader/base/base.h"

struct sandbox_options {
    const char *compiler; /* a name on PATH, or a path */
    bool debug;        /* one's own code only: build with ASan and UBSan, and run it unconfined */
    bool pass_or_fail; /* the caller will not ask why a program failed, so that needs no probe */
};

enum sandbox_ending {
    SANDBOX_EXITED,    /* by itself, with exit_status */
    SANDBOX_CRASHED,   /* the first process died of a signal, or any one faulted */
    SANDBOX_TIMED_OUT, /* out of CPU time, blocked for good, or past the wall-clock backstop */
    SANDBOX_LIMIT,     /* too many processes, or too much memory or output */
    SANDBOX_FORBIDDEN, /* any process of the job made a refused system call */
};

struct sandbox_outcome {
    enum sandbox_ending ending;
    int exit_status;
    bool memory_error; /* it crashed because a memory check stopped it */
    bool suspect;      /* a warning or a load hints at an error that only the probe can confirm */
    bool blocked;      /* timed out because every process was waiting and nothing could wake one */
    bool out_of_cpu;   /* timed out while running, at a point that differs from run to run */
    bool stuck;        /* of those, the kind that runtime_expect_quick stops early */
    /* Unless it exited: whole sentences that a student can act on, the same on every run. */
    char explanation[768];
    struct text output; /* the start of stdout and stderr, as raw bytes; the caller frees it */
};

struct sandbox_file {
    const char *name;
    const struct text *contents;
};

struct sandbox_build {
    struct sandbox_file source, header;
    /* A trusted object that has main and the guest side. With NULL, nothing is linked. */
    const char *driver_path;
    /* What the source must define, up to a NULL. All else in it stays private. */
    const char *const *functions;
    bool probe; /* build the probe, and leave the program as it is */
};

/* Calls to the grader while the program runs, and may be changing its memory. Each may be NULL. */
struct sandbox_hooks {
    void (*serve)(void *context); /* for each MAILBOX_ASK */
    /* Now and then, with the CPU time so far. Returns the time at which it was last found to have
     * advanced; see runtime_expect_quick. */
    uint64_t (*last_advance_ms)(void *context, uint64_t used_ms);
    void *context;
};

/* Memory that the grader and the program both see. It starts as zeros and cannot be resized. */
struct sandbox_memory {
    int fd;
    void *data;
    size_t size;
    struct sandbox_hooks hooks; /* for a run that is given this memory */
};

struct sandbox;

/* False if no sandbox can be opened here, whatever the compiler and the temporary folder. */
bool sandbox_check_host(struct error *error);

/* Neither the compiler nor the program may read anything under private_folders, up to a NULL. */
struct sandbox *sandbox_open(const struct sandbox_options *options,
                             const char *const *private_folders, struct error *error);
void sandbox_close(struct sandbox *sandbox);

/* The compiler's name and version, such as "gcc 12.2.0". */
const char *sandbox_compiler_version(const struct sandbox *sandbox);

/* Options, with spaces between, that make this compiler only warn of what others only warn of. */
const char *sandbox_lenient_options(bool is_gcc, long major);

/* Compiles as -std=gnu17 -O2 and links with libm. The program exists if the outcome is EXITED
 * with status 0. Otherwise the explanation is set, for a compile error or a missing function too.
 * The output holds the compiler's messages, with no temporary path in them. */
bool sandbox_compile(struct sandbox *sandbox, const struct sandbox_build *build,
                     struct sandbox_outcome *outcome, struct error *error);

/* Runs the program that was compiled, with cpu_ms for all its processes together. When this
 * returns none of them is left, so the memory no longer changes. */
bool sandbox_run(struct sandbox *sandbox, const struct sandbox_memory *memory, uint32_t cpu_ms,
                 struct sandbox_outcome *outcome, struct error *error);

/* The same for the probe. If it crashes, its explanation names the line. */
bool sandbox_run_probe(struct sandbox *sandbox, const struct sandbox_memory *memory,
                       uint32_t cpu_ms, struct sandbox_outcome *outcome, struct error *error);

/* Whether a program that is not suspect may still have failed through uninitialised memory. */
bool sandbox_misses_suspects(const struct sandbox *sandbox);

bool sandbox_memory_open(struct sandbox_memory *memory, size_t size, struct error *error);
void sandbox_memory_close(struct sandbox_memory *memory);

/* What stands between a submission and this machine, for the user who is running us now. */
struct sandbox_protections {
    bool seccomp;
    bool landlock;      /* the compiler can read only the toolchain and its own folder */
    bool separate_user; /* each job runs under a user id of its own */
};

struct sandbox_protections sandbox_protections(void);

/* Whether file modes let a separate user read this file or enter this folder. */
bool sandbox_strangers_can_reach(const char *path);

/* False, with what to do about it, if a submission could make the compiler read this file or
 * folder. A path that names nothing passes. */
bool sandbox_check_private(const char *path, struct error *error);

#endif
