#include "grader/sandbox/explain.h"

#include "grader/base/memory.h"
#include "grader/base/units.h"
#include "grader/runtime/guest/guest.h"

#include <inttypes.h>
#include <seccomp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SAY(outcome, ...)                                                                          \
    snprintf((outcome)->explanation, sizeof(outcome)->explanation, __VA_ARGS__)

static const struct {
    const char *calls; /* each between spaces */
    const char *attempt;
    const char *allowed; /* the nearest thing that is, or NULL */
} attempts[] = {
    {.calls = " open openat openat2 creat ",
     .attempt = "open a file",
     .allowed = "print to stdout and stderr"},
    {.calls =
         " stat lstat newfstatat statx access faccessat faccessat2 getcwd chdir getdents64 statfs ",
     .attempt = "look at files or folders"},
    {.calls = " unlink unlinkat rename renameat renameat2 mkdir mkdirat rmdir link linkat symlink "
              "symlinkat chmod fchmod fchmodat chown fchownat truncate ftruncate mknod mknodat "
              "memfd_create ",
     .attempt = "create, change or remove a file"},
    {.calls = " socket socketpair connect bind listen accept accept4 sendto sendmsg recvmsg ",
     .attempt = "use the network",
     .allowed = "use a pipe or an AF_UNIX socketpair, with read and write"},
    {.calls = " execve execveat ", .attempt = "run another program"},
    {.calls = " clone fork vfork unshare ",
     .attempt = "start a thread or a special kind of process",
     .allowed = "call plain fork()"},
    {.calls = " kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo pidfd_send_signal ",
     .attempt = "signal a process other than itself or its own child",
     .allowed = "pass kill a positive id that fork returned to the same process"},
    {.calls = " ptrace process_vm_readv process_vm_writev pidfd_open pidfd_getfd perf_event_open ",
     .attempt = "inspect a process"},
    {.calls = " setsid setpgid ", .attempt = "leave its process group"},
    {.calls = " setrlimit prlimit64 ", .attempt = "change a resource limit"},
    {.calls = " shmget shmat msgget semget mq_open ",
     .attempt = "share memory or messages with other programs",
     .allowed = "share memory with a child through mmap with MAP_SHARED | MAP_ANONYMOUS"},
};

#define TRY_DEBUG ". `make debug` can often show the line"

static const char *const crashes[] = {
    [SIGSEGV] = "a segmentation fault (SIGSEGV): it used an address that it may not" TRY_DEBUG,
    [SIGBUS] = "a bus error (SIGBUS): it used an address with no memory behind it" TRY_DEBUG,
    [SIGFPE] = "an arithmetic error (SIGFPE): an integer division had no answer" TRY_DEBUG,
    [SIGABRT] = "an abort (SIGABRT), which it or the C library asked for" TRY_DEBUG,
    [SIGILL] = "an illegal instruction (SIGILL)" TRY_DEBUG,
    [SIGTRAP] = "a trap (SIGTRAP)" TRY_DEBUG,
    [SIGPIPE] = "SIGPIPE: it wrote to a pipe whose reading end was closed",
    [SIGALRM] = "SIGALRM: an alarm went off in a process that had no handler for it",
};

static const char *const needs[PROCESS_NEED_COUNT] = {
    [PROCESS_NEEDS_CHILD] = "waiting for a child to end",
    [PROCESS_NEEDS_DATA] = "reading from an empty pipe or socket whose other end was still open",
    [PROCESS_NEEDS_ROOM] = "writing to a full pipe or socket",
    [PROCESS_NEEDS_DESCRIPTOR] = "in poll or select, with no time-out",
    [PROCESS_NEEDS_SIGNAL] = "asleep until a signal came",
    [PROCESS_NEEDS_LOCK] = "waiting for a lock or a semaphore",
    [PROCESS_NEEDS_CONTINUING] = "stopped by a signal",
};

static void explain_refusal(int call, struct sandbox_outcome *outcome)
{
    char *name = call < 0 ? NULL : seccomp_syscall_resolve_num_arch(SCMP_ARCH_NATIVE, call);
    if (!name) {
        SAY(outcome, "Your code made a system call that this exercise does not need. It may not "
                     "open files, use the network, run programs or start threads.");
        return;
    }
    SAY(outcome, "Your code made the system call %s, which this exercise does not need.", name);
    char *word = text_format(" %s ", name);
    for (size_t i = 0; i < COUNT_OF(attempts); i++) {
        const char *allowed = attempts[i].allowed;
        if (strstr(attempts[i].calls, word))
            SAY(outcome, "Your code tried to %s, which this exercise does not need%s%s.",
                attempts[i].attempt, allowed ? ". It may " : "", allowed ? allowed : "");
    }
    free(word);
    free(name);
}

static void explain_crash(int signal, struct sandbox_outcome *outcome)
{
    if ((size_t)signal < COUNT_OF(crashes) && crashes[signal])
        SAY(outcome, "Your code crashed with %s.", crashes[signal]);
    else
        SAY(outcome, "Your code was ended by signal %d (%s).", signal, strsignal(signal));
}

static void explain_block(const struct job_result *result, struct sandbox_outcome *outcome)
{
    enum {
        YEAR_S = 31557600,
    };
    struct text words = {0};
    text_add(&words, "Your code was waiting for something that would never happen.");
    if (result->endless_sleep_s > 0)
        text_add(&words, " It had asked to sleep for %s.",
                 units_of(result->endless_sleep_s / YEAR_S, "year").text);
    else if (needs[result->first_need])
        text_add(&words, " It was %s.", needs[result->first_need]);
    for (unsigned need = 0; need < PROCESS_NEED_COUNT; need++)
        if (needs[need] && (result->child_needs >> need & 1))
            text_add(&words, " A child was %s.", needs[need]);
    SAY(outcome, "%s", words.data);
    text_free(&words);
}

static void classify(const struct job_result *result, struct sandbox_outcome *outcome)
{
    static const enum sandbox_ending endings[] = {
        [JOB_EXITED] = SANDBOX_EXITED,           [JOB_SIGNALLED] = SANDBOX_CRASHED,
        [JOB_OUT_OF_CPU] = SANDBOX_TIMED_OUT,    [JOB_BLOCKED] = SANDBOX_TIMED_OUT,
        [JOB_IDLE_TOO_LONG] = SANDBOX_TIMED_OUT, [JOB_OUT_OF_MEMORY] = SANDBOX_LIMIT,
        [JOB_TOO_MUCH_OUTPUT] = SANDBOX_LIMIT,   [JOB_TOO_MANY_PROCESSES] = SANDBOX_LIMIT,
        [JOB_REFUSED] = SANDBOX_FORBIDDEN,
    };
    *outcome = (struct sandbox_outcome){
        .ending = endings[result->ending],
        .exit_status = result->ending == JOB_EXITED ? result->detail : 0,
        .signal = result->ending == JOB_SIGNALLED ? result->detail : 0,
        .blocked = result->ending == JOB_BLOCKED,
        .out_of_cpu = result->ending == JOB_OUT_OF_CPU,
        .output = outcome->output,
    };
}

void explain_program(const struct job_result *result, const struct job_limits *limits,
                     struct sandbox_outcome *outcome)
{
    classify(result, outcome);
    switch (result->ending) {
    case JOB_SIGNALLED:
        explain_crash(result->detail, outcome);
        break;
    case JOB_REFUSED:
        explain_refusal(result->detail, outcome);
        break;
    case JOB_OUT_OF_CPU:
        SAY(outcome, "Your code was still running at its limit of %g s of CPU time.",
            limits->cpu_ms / 1000.0);
        break;
    case JOB_BLOCKED:
        explain_block(result, outcome);
        break;
    case JOB_IDLE_TOO_LONG:
        SAY(outcome, "Your code went past the limit of %g s of waiting in real time.",
            limits->idle_ms / 1000.0);
        break;
    case JOB_OUT_OF_MEMORY:
        SAY(outcome,
            "Your code used more than the limit of %" PRIu64 " MiB of memory, which counts all its "
            "processes, and each shared mapping in full.",
            limits->memory_bytes / MEBIBYTE);
        break;
    case JOB_TOO_MUCH_OUTPUT:
        SAY(outcome,
            "Your code was printing when it reached the limit of %" PRIu64 " MiB of output.",
            limits->file_bytes / MEBIBYTE);
        break;
    case JOB_TOO_MANY_PROCESSES:
        SAY(outcome,
            "Your code was forking when it went past the limit of %d processes, which counts those "
            "that have ended.",
            GUEST_PROCESS_LIMIT);
        break;
    default:
        break;
    }
}

void explain_compiler(const struct job_result *result, const struct job_limits *limits,
                      struct sandbox_outcome *outcome)
{
    classify(result, outcome);
    if (outcome->blocked)
        SAY(outcome, "Compiling your code did not finish: the compiler was waiting for input.");
    else if (outcome->ending == SANDBOX_TIMED_OUT)
        SAY(outcome, "Compiling your code did not finish within the limit of %g s.",
            limits->cpu_ms / 1000.0);
    else if (result->ending == JOB_TOO_MUCH_OUTPUT)
        SAY(outcome, "Compiling your code went past the limit of %" PRIu64 " MiB of output.",
            limits->file_bytes / MEBIBYTE);
    else if (result->ending == JOB_TOO_MANY_PROCESSES)
        SAY(outcome, "Compiling your code went past the limit of %d processes.",
            GUEST_PROCESS_LIMIT);
    else if (outcome->ending == SANDBOX_LIMIT)
        SAY(outcome, "Compiling your code went past the limit of %" PRIu64 " MiB of memory.",
            limits->memory_bytes / MEBIBYTE);
    else if (outcome->ending != SANDBOX_EXITED)
        explain_rejection(outcome, "The compiler crashed on your code.");
    else if (outcome->exit_status != 0)
        explain_rejection(outcome, "Your code does not compile. Start with the first error.");
}

void explain_rejection(struct sandbox_outcome *outcome, const char *format, ...)
{
    classify(&(struct job_result){.ending = JOB_EXITED, .detail = 1}, outcome);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(outcome->explanation, sizeof outcome->explanation, format, arguments);
    va_end(arguments);
}
