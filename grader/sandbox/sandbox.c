#include "grader/sandbox/sandbox.h"

#include "grader/base/memory.h"
#include "grader/sandbox/diagnostics.h"
#include "grader/sandbox/explain.h"
#include "grader/sandbox/host.h"
#include "grader/sandbox/landlock.h"
#include "grader/sandbox/state.h"

#include <seccomp.h>
#include <stdio.h>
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
    .address_bytes = 1024 * MEBIBYTE,
    .file_bytes = 16 * MEBIBYTE,
};

static const char *const program_environment[] = {
    "TZ=:",                 /* UTC, without opening a file */
    "LIBC_FATAL_STDERR_=1", /* or an older C library opens the terminal to complain */
    "ASAN_OPTIONS=detect_leaks=0:abort_on_error=1:print_legend=0",
    "UBSAN_OPTIONS=print_stacktrace=1",
    NULL,
};

bool sandbox_run_compiler(const struct sandbox *sandbox, const char *const *arguments,
                          struct sandbox_outcome *outcome, struct error *error)
{
    const char *environment[] = {
        sandbox->toolchain.path_setting,
        "TMPDIR=.",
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
        ok = diagnostics_check(&said, sandbox->version, error) &&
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
    return ok;
}

bool sandbox_run(struct sandbox *sandbox, const struct sandbox_memory *memory, uint32_t cpu_ms,
                 struct sandbox_outcome *outcome, struct error *error)
{
    *outcome = (struct sandbox_outcome){0};
    struct job job = {
        .cell = &sandbox->cell,
        .arguments = (const char *[]){SANDBOX_PROGRAM, NULL},
        .environment = program_environment,
        .limits = program_limits,
        .policy = &sandbox->program_policy,
        .landlock_fd = sandbox->landlock_fd,
        .memory_fd = memory->fd,
        .hooks = memory->hooks,
    };
    job.limits.cpu_ms = cpu_ms;
    if (sandbox->debug) {
        job.policy = NULL;
        job.limits.cpu_ms *= DEBUG_ALLOWANCE;
        job.limits.memory_bytes *= DEBUG_ALLOWANCE;
        job.limits.address_bytes = RLIM_INFINITY;
    }
    struct job_result result;
    if (!job_run(&job, &result, &outcome->output, error))
        return false;
    explain_program(&result, &job.limits, outcome);
    return result.ending != JOB_SIGNALLED || host_allows_memory(job.limits.memory_bytes, error);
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

static bool find_version(struct sandbox *sandbox, const char *banner)
{
    static const char *const names[] = {"clang", "gcc"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char label[32];
        int length = snprintf(label, sizeof label, "%s version ", names[i]);
        const char *found = strstr(banner, label);
        if (found) {
            snprintf(sandbox->version, sizeof sandbox->version, "%s %.*s", names[i],
                     (int)strspn(found + length, "0123456789."), found + length);
            return true;
        }
    }
    return false;
}

static bool identify_compiler(struct sandbox *sandbox, struct error *error)
{
    const char *compiler = sandbox->toolchain.compiler;
    struct sandbox_outcome outcome = {0};
    bool ok =
        sandbox_run_compiler(sandbox, (const char *[]){compiler, "-v", NULL}, &outcome, error);
    if (ok && !find_version(sandbox, text_string(&outcome.output)))
        ok = error_set(error, "%s does not answer -v as gcc or clang would. It said: %.300s",
                       compiler, text_string(&outcome.output));
    text_free(&outcome.output);
    return ok;
}

struct sandbox *sandbox_open(const struct sandbox_options *options, const char *private_folder,
                             struct error *error)
{
    struct sandbox *sandbox = memory_new(1, sizeof *sandbox);
    sandbox->debug = options->debug;
    sandbox->landlock_fd = -1;
    if (sandbox_check_host(error) &&
        toolchain_find(&sandbox->toolchain, options->compiler, private_folder, error) &&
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
    return sandbox->version;
}
