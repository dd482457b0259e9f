#include "grader/sandbox/diagnostics.h"
#include "grader/sandbox/state.h"

#include <inttypes.h>
#include <seccomp.h>
#include <sys/resource.h>

enum {
    ARGUMENT_LIMIT = 128,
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

bool sandbox_run_tool(const struct sandbox *sandbox, const char *tool,
                      struct sandbox_outcome *outcome, struct error *error, const char *format, ...)
{
    SCOPED_TEXT words = {0}, said = {0};
    va_list values;
    va_start(values, format);
    text_add_list(&words, format, values);
    va_end(values);
    const char *arguments[ARGUMENT_LIMIT + 1] = {tool};
    char *rest = words.data;
    for (size_t i = tool ? 1 : 0; i < ARGUMENT_LIMIT; i++)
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
    if (!job_run(&job, &result, &said, error))
        return false;
    bool failed = result.ending == JOB_SIGNALLED || result.detail != 0;
    if (failed && !diagnostics_check(&said, sandbox->toolchain.is_gcc, error))
        return false;
    /* The limit stops one of the compiler's programs, which it reports as a bug of its own. */
    if (failed && strstr(text_string(&said), "File size limit exceeded"))
        result.ending = JOB_TOO_MUCH_OUTPUT;
    if (result.ending == JOB_EXITED) /* else how far it had come differs from run to run */
        diagnostics_add(&outcome->output, &said);
    explain_compiler(&result, &job.limits, outcome);
    return !failed || !diagnostics_mention_crash(&said) ||
           host_allows_memory(job.limits.memory_bytes, error);
}

/* Names the innermost line of the student's own file among the frames, if there is one. */
static bool locate(const struct sandbox *sandbox, const struct mailbox_fault *fault,
                   struct text *place, struct error *error)
{
    SCOPED_TEXT addresses = {0};
    for (size_t i = 0; i < MAILBOX_FRAME_LIMIT; i++)
        text_add(&addresses, " %" PRIx64, fault->frames[i]);
    struct sandbox_outcome lines = {0};
    bool ok = sandbox_run_tool(sandbox, "/usr/bin/addr2line", &lines, error,
                               "--basenames --inlines -e " SANDBOX_PROBE "%s", addresses.data);
    const char *found = strstr(text_string(&lines.output), sandbox->source_name);
    long line = found ? strtol(found + strlen(sandbox->source_name) + strlen(":"), NULL, 10) : 0;
    if (line > 0)
        text_add(place, "line %ld of %s", line, sandbox->source_name);
    text_free(&lines.output);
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
    SCOPED_TEXT place = {0};
    if (!job_run(&job, &result, &outcome->output, error) ||
        (probe && result.fault.signal && !locate(sandbox, &result.fault, &place, error)))
        return false;
    explain_program(&result, &job.limits, place.data, outcome);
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
    sandbox->landlock_fd =
        landlock_rules(sandbox->toolchain.readable.data, sandbox->cell.folder, error);
    return sandbox->landlock_fd >= 0;
}

static bool identify_compiler(struct sandbox *sandbox, struct error *error)
{
    struct toolchain *toolchain = &sandbox->toolchain;
    struct sandbox_outcome answer = {0};
    bool ok = sandbox_run_tool(sandbox, toolchain->compiler, &answer, error, TOOLCHAIN_QUESTION) &&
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
