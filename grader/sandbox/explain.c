#include "grader/sandbox/explain.h"

#include "grader/base/memory.h"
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
    const char *attempt, *advice;
} attempts[] = {
    {" open openat openat2 creat ", "open a file",
     "Remove the call; to see a value, print it to stderr."},
    {" stat lstat newfstatat statx access faccessat faccessat2 getcwd chdir getdents64 statfs ",
     "look at files or folders", "Remove the call."},
    {" unlink unlinkat rename renameat renameat2 mkdir mkdirat rmdir link linkat symlink symlinkat "
     "chmod fchmod fchmodat chown fchownat truncate ftruncate mknod mknodat memfd_create ",
     "create, change or remove a file", "Remove the call."},
    {" socket socketpair connect bind listen accept accept4 sendto sendmsg recvmsg ",
     "use the network",
     "To talk to a child, use a pipe or an AF_UNIX socketpair, with read and write."},
    {" execve execveat ", "run another program", "Remove the call to exec, system or popen."},
    {" clone fork vfork unshare ", "start a thread or a special kind of process",
     "Where a new process is needed, call plain fork()."},
    {" kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo pidfd_send_signal ",
     "signal a process other than itself or its own child",
     "Pass kill only a positive id that fork returned to this process."},
    {" ptrace process_vm_readv process_vm_writev pidfd_open pidfd_getfd perf_event_open ",
     "inspect a process", "Remove the call."},
    {" setsid setpgid ", "leave its process group", "Remove the call."},
    {" setrlimit prlimit64 ", "change a resource limit", "Remove the call."},
    {" shmget shmat msgget semget mq_open ", "share memory or messages with other programs",
     "To share memory with a child, use mmap with MAP_SHARED | MAP_ANONYMOUS."},
};

static const struct {
    int signal;
    const char *cause;
} crashes[] = {
    {SIGSEGV, "a segmentation fault (SIGSEGV). Look for a null or stale pointer, an index out of "
              "range, endless recursion or a huge array"},
    {SIGBUS, "a bus error (SIGBUS). Look for a stray pointer"},
    {SIGFPE, "an arithmetic error (SIGFPE). Look for an integer division by zero"},
    {SIGABRT, "an abort (SIGABRT). Look for a failed assert, a call to abort, a double free or a "
              "write past the end of an array"},
    {SIGILL, "an illegal instruction (SIGILL). The compiler plants one where the code's behaviour "
             "is undefined, so read its warnings"},
    {SIGTRAP, "a trap (SIGTRAP). The compiler plants one where the code's behaviour is undefined, "
              "so read its warnings"},
    {SIGPIPE, "SIGPIPE: it wrote to a pipe whose reading end was closed"},
    {SIGALRM, "SIGALRM: an alarm went off in a process that had no handler for it"},
};

static void explain_refusal(int call, struct sandbox_outcome *outcome)
{
    char *name = call < 0 ? NULL : seccomp_syscall_resolve_num_arch(SCMP_ARCH_NATIVE, call);
    if (!name) {
        SAY(outcome, "Your code made a system call that this exercise does not need. It may not "
                     "open files, use the network, run programs or start threads.");
        return;
    }
    SAY(outcome,
        "Your code made the system call %s, which this exercise does not need. Remove the call.",
        name);
    char *word = text_format(" %s ", name);
    for (size_t i = 0; i < COUNT_OF(attempts); i++)
        if (strstr(attempts[i].calls, word))
            SAY(outcome, "Your code tried to %s, which this exercise does not need. %s",
                attempts[i].attempt, attempts[i].advice);
    free(word);
    free(name);
}

static void explain_crash(int signal, struct sandbox_outcome *outcome)
{
    SAY(outcome, "Your code was ended by signal %d (%s).", signal, strsignal(signal));
    for (size_t i = 0; i < COUNT_OF(crashes); i++)
        if (crashes[i].signal == signal)
            SAY(outcome, "Your code crashed with %s.", crashes[i].cause);
}

static void classify(struct job_result result, struct sandbox_outcome *outcome)
{
    static const enum sandbox_ending endings[] = {
        [JOB_EXITED] = SANDBOX_EXITED,
        [JOB_SIGNALLED] = SANDBOX_CRASHED,
        [JOB_OUT_OF_CPU] = SANDBOX_TIMED_OUT,
        [JOB_BLOCKED] = SANDBOX_TIMED_OUT,
        [JOB_OUT_OF_WALL_TIME] = SANDBOX_TIMED_OUT,
        [JOB_OUT_OF_MEMORY] = SANDBOX_LIMIT,
        [JOB_TOO_MUCH_OUTPUT] = SANDBOX_LIMIT,
        [JOB_TOO_MANY_PROCESSES] = SANDBOX_LIMIT,
        [JOB_STARVED] = SANDBOX_LIMIT,
        [JOB_REFUSED] = SANDBOX_FORBIDDEN,
    };
    *outcome = (struct sandbox_outcome){
        .ending = endings[result.ending],
        .exit_status = result.ending == JOB_EXITED ? result.detail : 0,
        .signal = result.ending == JOB_SIGNALLED ? result.detail : 0,
        .blocked = result.ending == JOB_BLOCKED,
        .starved = result.ending == JOB_STARVED,
        .output = outcome->output,
    };
    if (outcome->starved)
        SAY(outcome, "The machine ran short of processes or memory. That is no fault of your "
                     "code: grade it again.");
}

void explain_program(struct job_result result, const struct job_limits *limits,
                     struct sandbox_outcome *outcome)
{
    classify(result, outcome);
    switch (result.ending) {
    case JOB_SIGNALLED:
        explain_crash(result.detail, outcome);
        break;
    case JOB_REFUSED:
        explain_refusal(result.detail, outcome);
        break;
    case JOB_OUT_OF_CPU:
    case JOB_OUT_OF_WALL_TIME:
        SAY(outcome,
            "Your code was still running at its limit of %g s of CPU time. Look for a loop that "
            "never ends.",
            limits->cpu_ms / 1000.0);
        break;
    case JOB_BLOCKED:
        SAY(outcome, "Your code was waiting for something that would never happen. Look for a wait "
                     "for a child that never exits, a read from a pipe whose writing end is still "
                     "open, or a write to a full pipe that nobody reads.");
        break;
    case JOB_OUT_OF_MEMORY:
        SAY(outcome,
            "Your code used more than the limit of %" PRIu64 " MiB of memory. Look for an "
            "allocation in a loop, or one with a wrong size.",
            limits->memory_bytes / MEBIBYTE);
        break;
    case JOB_TOO_MUCH_OUTPUT:
        SAY(outcome,
            "Your code reached the limit of %" PRIu64 " MiB of output. Look for printing inside a "
            "loop.",
            limits->file_bytes / MEBIBYTE);
        break;
    case JOB_TOO_MANY_PROCESSES:
        SAY(outcome,
            "Your code went past the limit of %d processes. Look for a child that carries on in "
            "its parent's loop: end it with _exit.",
            GUEST_PROCESS_LIMIT);
        break;
    default:
        break;
    }
}

void explain_compiler(struct job_result result, const struct job_limits *limits,
                      struct sandbox_outcome *outcome)
{
    static const char advice[] = "Look for a file that includes itself, a macro that expands "
                                 "without end, or a huge initialised array.";
    classify(result, outcome);
    if (outcome->ending == SANDBOX_TIMED_OUT)
        SAY(outcome, "Compiling your code did not finish within the limit of %g s. %s",
            limits->cpu_ms / 1000.0, advice);
    else if (outcome->ending == SANDBOX_LIMIT && !outcome->starved)
        SAY(outcome,
            "Compiling your code went past the limit of %" PRIu64 " MiB of memory or %" PRIu64
            " MiB of output. %s",
            limits->memory_bytes / MEBIBYTE, limits->file_bytes / MEBIBYTE, advice);
    else if (outcome->ending != SANDBOX_EXITED && !outcome->starved)
        explain_rejection(outcome, "The compiler crashed on your code. %s", advice);
    else if (outcome->exit_status != 0)
        explain_rejection(outcome, "Your code does not compile. Start with the first error.");
}

void explain_rejection(struct sandbox_outcome *outcome, const char *format, ...)
{
    classify((struct job_result){JOB_EXITED, 1}, outcome);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(outcome->explanation, sizeof outcome->explanation, format, arguments);
    va_end(arguments);
}
