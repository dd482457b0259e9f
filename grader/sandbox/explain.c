/* Turns the end of a job into an outcome, in words for a student. It says what happened and what
 * the rule is. It does not know which mistake lies behind, so it suggests none. */
#include "grader/sandbox/job.h"
#include "grader/sandbox/symbols.h"

#include <inttypes.h>
#include <seccomp.h>

#define SAY(outcome, ...)                                                                          \
    snprintf((outcome)->explanation, sizeof(outcome)->explanation, __VA_ARGS__)

static const struct {
    const char *calls; /* each between spaces */
    const char *attempt;
    const char *allowed; /* the nearest thing that is, or "" */
} attempts[] = {
    {" open openat openat2 creat ", "open a file", " It may print to stdout and stderr."},
    {" stat lstat newfstatat statx access faccessat faccessat2 getcwd chdir getdents64 statfs ",
     "look at files or folders", ""},
    {" unlink unlinkat rename renameat renameat2 mkdir mkdirat rmdir link linkat symlink symlinkat "
     "chmod fchmod fchmodat chown fchownat truncate ftruncate mknod mknodat memfd_create ",
     "create, change or remove a file", ""},
    {" socket socketpair connect bind listen accept accept4 sendto sendmsg recvmsg ",
     "use the network", " It may use a pipe or an AF_UNIX socketpair, with read and write."},
    {" execve execveat ", "run another program", ""},
    {" clone fork vfork unshare ", "start a thread or a special kind of process",
     " It may call plain fork()."},
    {" kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo pidfd_send_signal ",
     "signal a process other than itself or its own child",
     " It may pass kill a positive id that fork returned to the same process."},
    {" ptrace process_vm_readv process_vm_writev pidfd_open pidfd_getfd perf_event_open ",
     "inspect a process", ""},
    {" timer_create timerfd_create ", "use a timer that the grader does not simulate",
     " It may use alarm, setitimer or a sleep."},
    {" setsid setpgid ", "leave its process group", ""},
    {" setrlimit prlimit64 ", "change a resource limit", ""},
    {" shmget shmat msgget semget mq_open ", "share memory or messages with other programs",
     " It may share memory with a child through mmap with MAP_SHARED | MAP_ANONYMOUS."},
};

static const char *const crashes[] = {
    [SIGSEGV] = "a segmentation fault (SIGSEGV): it used an address that it may not",
    [SIGBUS] = "a bus error (SIGBUS): it used an address with no memory behind it",
    [SIGFPE] = "an arithmetic error (SIGFPE): an integer division had no answer",
    [SIGABRT] = "an abort (SIGABRT), which it or the C library asked for",
    [SIGILL] = "an illegal instruction (SIGILL)",
    [SIGTRAP] = "a trap (SIGTRAP)",
    [SIGPIPE] = "SIGPIPE: it wrote to a pipe whose reading end was closed",
    [SIGALRM] = "SIGALRM: an alarm went off in a process that had no handler for it",
};

static void explain_refusal(int call, struct sandbox_outcome *outcome)
{
    outcome->ending = SANDBOX_FORBIDDEN;
    SCOPED_STRING name = call < 0 ? NULL : seccomp_syscall_resolve_num_arch(SCMP_ARCH_NATIVE, call);
    if (!name) {
        SAY(outcome, "Your code made a system call that this exercise does not need. It may not "
                     "open files, use the network, run programs or start threads.");
        return;
    }
    SAY(outcome, "Your code made the system call %s, which this exercise does not need.", name);
    for (size_t i = 0; i < COUNT_OF(attempts); i++)
        if (symbols_listed(attempts[i].calls, "", name))
            SAY(outcome, "Your code tried to %s, which this exercise does not need.%s",
                attempts[i].attempt, attempts[i].allowed);
}

static void explain_crash(const struct job_result *result, const char *place,
                          struct sandbox_outcome *outcome)
{
    const char *words = result->fault.words;
    int signal = result->detail, length = 0;
    while (length < (int)sizeof result->fault.words && (unsigned char)words[length] >= ' ')
        length++;
    SCOPED_STRING subject = place ? text_format("On %s, your code", place) : text_copy("Your code");
    outcome->ending = SANDBOX_CRASHED;
    outcome->memory_error = length > 0;
    if (outcome->memory_error)
        SAY(outcome, "%s %.*s.", subject, length, words);
    else if ((size_t)signal < COUNT_OF(crashes) && crashes[signal])
        SAY(outcome, "%s crashed with %s.", subject, crashes[signal]);
    else
        SAY(outcome, "%s was ended by signal %d (%s).", subject, signal, strsignal(signal));
}

static void explain_limit(const struct job_result *result, const struct job_limits *limits,
                          const char *subject, struct sandbox_outcome *outcome)
{
    outcome->ending = result->ending <= JOB_OUT_OF_CPU ? SANDBOX_TIMED_OUT : SANDBOX_LIMIT;
    outcome->blocked = result->ending == JOB_BLOCKED;
    outcome->stuck = result->ending == JOB_STUCK;
    outcome->out_of_cpu = result->ending == JOB_OUT_OF_CPU || outcome->stuck;
    if (outcome->blocked)
        SAY(outcome, "%s was waiting for something that would never happen.%s", subject,
            result->waits);
    else if (outcome->stuck)
        SAY(outcome, "%s used %g s of CPU time on a step that needs a tiny part of that.", subject,
            JOB_STUCK_MS / 1000.0);
    else if (outcome->out_of_cpu)
        SAY(outcome, "%s was still running at its limit of %g s of CPU time.", subject,
            limits->cpu_ms / 1000.0);
    else if (result->ending == JOB_IDLE_TOO_LONG)
        SAY(outcome, "%s went past the limit of %g s of waiting in real time.", subject,
            limits->idle_ms / 1000.0);
    else if (result->ending == JOB_OUT_OF_MEMORY)
        SAY(outcome,
            "%s used more than the limit of %" PRIu64 " MiB of memory, which counts all its "
            "processes, and each shared mapping in full.",
            subject, limits->memory_bytes / MEBIBYTE);
    else if (result->ending == JOB_TOO_MUCH_OUTPUT)
        SAY(outcome, "%s went past the limit of %" PRIu64 " MiB of output.", subject,
            limits->file_bytes / MEBIBYTE);
    else
        SAY(outcome, "%s went past the limit of %d processes, which counts those that have ended.",
            subject, GUEST_PROCESS_LIMIT);
}

void explain_program(const struct job_result *result, const struct job_limits *limits,
                     const char *place, struct sandbox_outcome *outcome)
{
    outcome->suspect = result->suspect;
    if (result->ending == JOB_EXITED)
        outcome->exit_status = result->detail;
    else if (result->ending == JOB_SIGNALLED)
        explain_crash(result, place, outcome);
    else if (result->ending == JOB_REFUSED)
        explain_refusal(result->detail, outcome);
    else
        explain_limit(result, limits, "Your code", outcome);
}

void explain_compiler(const struct job_result *result, const struct job_limits *limits,
                      struct sandbox_outcome *outcome)
{
    if (result->ending == JOB_SIGNALLED || result->ending == JOB_REFUSED)
        explain_rejection(outcome, "The compiler crashed on your code.");
    else if (result->ending != JOB_EXITED)
        explain_limit(result, limits, "Compiling your code", outcome);
    else if (result->detail != 0)
        explain_rejection(outcome, "Your code does not compile. Start with the first error.");
}

void explain_rejection(struct sandbox_outcome *outcome, const char *format, ...)
{
    outcome->exit_status = 1;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(outcome->explanation, sizeof outcome->explanation, format, arguments);
    va_end(arguments);
}
