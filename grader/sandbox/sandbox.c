#include "grader/sandbox/sandbox.h"

#include "grader/base/memory.h"
#include "grader/sandbox/diagnostics.h"
#include "grader/sandbox/explain.h"
#include "grader/sandbox/host.h"
#include "grader/sandbox/state.h"

#include <inttypes.h>
#include <seccomp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    DEBUG_ALLOWANCE = 4, /* how much more time and memory the sanitizers get */
};

static const struct job_limits compiler_limits = {
    .cpu_ms = 6000,
    .idle_ms = 10000,
    .memory_bytes = 512 * MEBIBYTE,
    .address_bytes = 2048 * MEBIBYTE,
    .file_bytes = JOB_LARGEST_FILE_BYTES,
};

static const struct job_limits program_limits = {
    .idle_ms = 3000,
    .memory_bytes = 256 * MEBIBYTE,
    .address_bytes = 1536 * MEBIBYTE, /* the memory checks reserve up to a third of it */
    .file_bytes = 256 * MEBIBYTE,     /* of output between two looks, which discard it */
};

static const char *const program_environment[] = {
    "TZ=:",                 /* UTC, without opening a file */
    "LIBC_FATAL_STDERR_=1", /* or an older C library opens the terminal to complain */
    "ASAN_OPTIONS=detect_leaks=0:abort_on_error=1:print_legend=0",
    "UBSAN_OPTIONS=print_stacktrace=1",
    NULL,
};

bool sandbox_run_tool(const struct sandbox *sandbox, const char *compiler, const char *options,
                      struct sandbox_outcome *outcome, struct error *error)
{
    char *words = text_copy(options), *rest = words;
    const char **arguments = memory_new(strlen(options) + 2, sizeof *arguments);
    arguments[0] = compiler ? compiler : strtok_r(rest, " ", &rest);
    for (size_t i = 1; arguments[i - 1]; i++)
        arguments[i] = strtok_r(rest, " ", &rest);
    const char *environment[] = {
        sandbox->toolchain.path_setting,
        "TMPDIR=.",
        "PWD=/proc/self/cwd", /* a name for the folder that is the same on every run */
        "LC_ALL=C",
        "SOURCE_DATE_EPOCH=0",
        "CCACHE_DISABLE=1",
        /* A heap that grows in large steps and large pages saves many page faults. */
        "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=8388608",
        NULL,
    };
    struct job job = {
        .cell = &sandbox->cell,
        .arguments = arguments,
        .environment = environment,
        .limits = compiler_limits,
        .policy = sandbox->debug ? NULL : &sandbox->compiler_policy,
        .landlock_fd = sandbox->landlock_fd,
        .memory_fd = -1,
    };
    struct job_result result;
    struct text said = {0};
    bool ok = job_run(&job, &result, &said, error);
    if (ok && (result.ending == JOB_SIGNALLED || result.detail != 0)) {
        ok = diagnostics_check(&said, sandbox->toolchain.is_gcc, error) &&
             (!diagnostics_mention_crash(&said) ||
              host_allows_memory(job.limits.memory_bytes, error));
        /* The limit stops one of the compiler's programs, which it reports as a bug of its own. */
        if (strstr(text_string(&said), "File size limit exceeded")) {
            result = (struct job_result){.ending = JOB_TOO_MUCH_OUTPUT};
            text_free(&said);
        }
    }
    if (ok) {
        /* How far it had come when it was stopped differs from run to run. */
        if (result.ending == JOB_EXITED)
            diagnostics_add(&outcome->output, &said);
        explain_compiler(&result, &job.limits, outcome);
    }
    text_free(&said);
    free(arguments);
    free(words);
    return ok;
}

/* Sets place to the innermost line of the student's own file among the frames, if there is one. */
static bool locate(const struct sandbox *sandbox, const struct mailbox_fault *fault, char **place,
                   struct error *error)
{
    struct text command = {0};
    text_add(&command, "/usr/bin/addr2line --basenames --inlines -e " SANDBOX_PROBE);
    for (size_t i = 0; i < MAILBOX_FRAME_LIMIT; i++)
        text_add(&command, " %" PRIx64, fault->frames[i]);
    struct sandbox_outcome lines = {0};
    bool ok = sandbox_run_tool(sandbox, NULL, command.data, &lines, error);
    char *label = text_format("%s:", sandbox->source_name);
    const char *found = strstr(text_string(&lines.output), label);
    long line = found ? strtol(found + strlen(label), NULL, 10) : 0;
    if (line > 0)
        *place = text_format("line %ld of %s", line, sandbox->source_name);
    free(label);
    text_free(&lines.output);
    text_free(&command);
    return ok;
}

static bool run(struct sandbox *sandbox, bool probe, const struct sandbox_memory *memory,
                uint32_t cpu_ms, struct sandbox_outcome *outcome, struct error *error)
{
    *outcome = (struct sandbox_outcome){0};
    struct job job = {
        .cell = &sandbox->cell,
        .arguments = (const char *[]){probe ? SANDBOX_PROBE : SANDBOX_PROGRAM, NULL},
        .environment = program_environment,
        .limits = program_limits,
        .policy = &sandbox->program_policy,
        .landlock_fd = sandbox->landlock_fd,
        .memory_fd = memory->fd,
        .checks = probe ? sandbox->probe_checks : MAILBOX_CHECK_BOUNDS,
        .hooks = memory->hooks,
    };
    job.limits.cpu_ms = cpu_ms;
    if (sandbox->debug) {
        job.policy = NULL;
        job.checks = MAILBOX_CHECK_NOTHING;
        job.limits.cpu_ms *= DEBUG_ALLOWANCE;
        job.limits.memory_bytes *= DEBUG_ALLOWANCE;
        job.limits.address_bytes = RLIM_INFINITY;
    }
    struct job_result result;
    char *place = NULL;
    if (!job_run(&job, &result, &outcome->output, error) ||
        (probe && result.fault.signal && !locate(sandbox, &result.fault, &place, error)))
        return false;
    explain_program(&result, &job.limits, place, outcome);
    free(place);
    return result.ending != JOB_SIGNALLED || outcome->memory_error ||
           host_allows_memory(job.limits.memory_bytes, error);
}

bool sandbox_run(struct sandbox *sandbox, const struct sandbox_memory *memory, uint32_t cpu_ms,
                 struct sandbox_outcome *outcome, struct error *error)
{
    return run(sandbox, false, memory, cpu_ms, outcome, error);
}

bool sandbox_run_probe(struct sandbox *sandbox, const struct sandbox_memory *memory,
                       uint32_t cpu_ms, struct sandbox_outcome *outcome, struct error *error)
{
    return run(sandbox, true, memory, cpu_ms, outcome, error);
}

static bool confine(struct sandbox *sandbox, struct error *error)
{
    if (!policy_build(POLICY_PROGRAM, SCMP_ARCH_NATIVE, &sandbox->program_policy, error) ||
        !policy_build(POLICY_COMPILER, SCMP_ARCH_NATIVE, &sandbox->compiler_policy, error))
        return false;
    if (!landlock_is_available())
        return true;
    sandbox->landlock_fd = landlock_rules(sandbox->toolchain.readable, sandbox->cell.folder, error);
    return sandbox->landlock_fd >= 0;
}

static bool identify_compiler(struct sandbox *sandbox, struct error *error)
{
    struct toolchain *toolchain = &sandbox->toolchain;
    struct sandbox_outcome answer = {0};
    bool ok = sandbox_run_tool(sandbox, toolchain->compiler, TOOLCHAIN_QUESTION, &answer, error) &&
              toolchain_read_answer(toolchain, text_string(&answer.output), error);
    text_free(&answer.output);
    return ok;
}

struct sandbox *sandbox_open(const struct sandbox_options *options,
                             const char *const *private_folders, struct error *error)
{
    struct sandbox *sandbox = memory_new(1, sizeof *sandbox);
    sandbox->debug = options->debug;
    sandbox->landlock_fd = -1;
    if (sandbox_check_host(error) &&
        toolchain_find(&sandbox->toolchain, options->compiler, private_folders, error) &&
        cell_open(&sandbox->cell, !options->debug, error) &&
        (options->debug || confine(sandbox, error)) && identify_compiler(sandbox, error))
        return sandbox;
    sandbox_close(sandbox);
    return NULL;
}

void sandbox_close(struct sandbox *sandbox)
{
    if (!sandbox)
        return;
    if (sandbox->landlock_fd >= 0)
        close(sandbox->landlock_fd);
    policy_free(&sandbox->program_policy);
    policy_free(&sandbox->compiler_policy);
    cell_close(&sandbox->cell);
    toolchain_free(&sandbox->toolchain);
    free(sandbox);
}

const char *sandbox_compiler_version(const struct sandbox *sandbox)
{
    return sandbox->toolchain.version;
}
