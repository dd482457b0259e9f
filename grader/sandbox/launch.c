/* Starts a job's first process with every restriction in place before its first instruction. */
#include "grader/sandbox/job.h"

#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <sched.h>
#include <signal.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/sysinfo.h>
#include <sys/wait.h>

enum {
    LANDLOCK_FD = MAILBOX_FD + 1,
    FD_COUNT,
    DESCRIPTOR_LIMIT = 600, /* a leaked pipe for every child still fits */
    CHILD_STACK_BYTES = 256 << 10,
    PROCESS_HEADROOM = 2 * GUEST_PROCESS_LIMIT,
};

struct child {
    const struct job *job;
    int fds[FD_COUNT]; /* which descriptor each number is to become, or -1 */
    const char *failed_step;
    int failed_errno;
};

static bool start_session(struct child *child)
{
    bool ok = setsid() >= 0;
    child->job->cell->record->job_group = getpid();
    return ok;
}

static bool enter_folder(struct child *child)
{
    umask(022);
    return fchdir(child->job->cell->folder_fd) == 0;
}

static bool arrange_descriptors(struct child *child)
{
    /* Move them all out of the way first, as one may sit where another belongs. */
    for (int fd = 0; fd < FD_COUNT; fd++) {
        int moved = child->fds[fd] < 0 ? -1 : fcntl(child->fds[fd], F_DUPFD, FD_COUNT);
        if (moved < 0 && child->fds[fd] >= 0)
            return false;
        child->fds[fd] = moved;
    }
    for (int fd = 0; fd < FD_COUNT; fd++) {
        if (child->fds[fd] < 0)
            close(fd);
        else if (dup3(child->fds[fd], fd, fd == LANDLOCK_FD ? O_CLOEXEC : 0) < 0)
            return false;
    }
    closefrom(FD_COUNT);
    return true;
}

/* Neither is a guard, and containers refuse them, so the job goes on without. */
static bool set_optional_attributes(struct child *child)
{
    (void)child;
    personality(ADDR_NO_RANDOMIZE); /* so that even a stray pointer does the same on every run */
    int fd = open("/proc/self/oom_score_adj", O_WRONLY);
    if (fd >= 0) {
        ssize_t written = write(fd, "1000", 4); /* if memory runs out, the job dies first */
        (void)written;
        close(fd);
    }
    return true;
}

/* Linux counts all of a user's threads. The machine's total is a cheap bound on those. */
static rlim_t process_limit(const struct job *job)
{
    struct sysinfo machine = {0};
    if (!job->cell->user)
        sysinfo(&machine);
    return (rlim_t)machine.procs + PROCESS_HEADROOM;
}

static bool set_limits(struct child *child)
{
    const struct job_limits *limits = &child->job->limits;
    const struct {
        __rlimit_resource_t resource;
        rlim_t value;
    } wanted[] = {
        {RLIMIT_CPU, limits->cpu_ms / 1000 + 5}, /* in case the grader is not there to count */
        {RLIMIT_AS, limits->address_bytes},
        {RLIMIT_DATA, limits->address_bytes},
        {RLIMIT_FSIZE, limits->file_bytes},
        {RLIMIT_STACK, JOB_STACK_BYTES},
        {RLIMIT_NOFILE, DESCRIPTOR_LIMIT},
        {RLIMIT_NPROC, process_limit(child->job)},
        {RLIMIT_MEMLOCK, 0},
        {RLIMIT_CORE, 1}, /* unlike 0, this also keeps a crash from the system's crash reporter */
    };
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        struct rlimit limit;
        if (getrlimit(wanted[i].resource, &limit) != 0)
            return false;
        if (wanted[i].value < limit.rlim_max)
            limit.rlim_max = wanted[i].value;
        limit.rlim_cur = limit.rlim_max;
        if (setrlimit(wanted[i].resource, &limit) != 0)
            return false;
    }
    return true;
}

static bool change_user(struct child *child)
{
    uid_t user = child->job->cell->user;
    return !user || (setgroups(0, NULL) == 0 && setresgid(user, user, user) == 0 &&
                     setresuid(user, user, user) == 0);
}

/* Comes after the change of user, which would clear the parent-death signal. */
static bool reset_signals(struct child *child)
{
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    if (child->job->memory_fd >= 0)
        signal(SIGXFSZ, SIG_IGN); /* a program is never stopped for printing */
    sigset_t none;
    sigemptyset(&none);
    return sigprocmask(SIG_SETMASK, &none, NULL) == 0 && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0;
}

static bool confine_files(struct child *child)
{
    return child->job->landlock_fd < 0 || landlock_enforce(LANDLOCK_FD);
}

static bool filter_calls(struct child *child)
{
    return !child->job->policy || policy_enforce(child->job->policy);
}

static bool execute(struct child *child)
{
    const struct job *job = child->job;
    syscall(SYS_execve, job->arguments[0], job->arguments, job->environment,
            job->policy ? job->policy->exec_cookie : 0);
    return false;
}

static const struct {
    bool (*take)(struct child *child);
    const char *purpose;
} steps[] = {
    {start_session, "start a session"},
    {enter_folder, "enter the temporary folder"},
    {arrange_descriptors, "arrange the descriptors"},
    {set_optional_attributes, "adjust the process"},
    {set_limits, "set resource limits"},
    {change_user, "change to an unprivileged user"},
    {reset_signals, "reset the signals"},
    {confine_files, "apply Landlock"},
    {filter_calls, "load the seccomp filter"},
    {execute, "execute it"},
};

static _Noreturn int take_steps(void *context)
{
    struct child *child = context;
    size_t step = 0;
    while (steps[step].take(child))
        step++;
    child->failed_step = steps[step].purpose;
    child->failed_errno = errno;
    for (;;)
        syscall(SYS_exit_group, EXIT_FAILURE);
}

/* Unlike fork, this copies no page tables, which matters when a job lasts 2 ms. The steps
 * touch no memory but their own stack, the child's record and the cell's, and no handler of ours
 * can run. This process sleeps until the child has executed the command or failed. */
static pid_t start(struct child *child)
{
    static _Alignas(64) char stack[CHILD_STACK_BYTES];
    sigset_t all, previous;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &previous);
    pid_t pid = clone(take_steps, stack + sizeof stack, CLONE_VM | CLONE_VFORK | SIGCHLD, child);
    sigprocmask(SIG_SETMASK, &previous, NULL);
    return pid;
}

pid_t job_launch(const struct job *job, int output_fd, int mailbox_fd, struct error *error)
{
    int null_fd = open("/dev/null", O_RDONLY | O_CLOEXEC);
    struct child child = {
        .job = job,
        .fds = {null_fd, output_fd, output_fd, job->memory_fd, mailbox_fd, job->landlock_fd}};
    pid_t pid = null_fd < 0 ? -1 : start(&child);
    if (pid < 0)
        error_system(error, "cannot start a process");
    close(null_fd);
    if (!child.failed_step)
        return pid;
    job->cell->record->job_group = 0;
    TEMP_FAILURE_RETRY(waitpid(pid, NULL, 0));
    errno = child.failed_errno;
    error_system(error, "%s was not run (see `benchlings doctor`): the sandbox cannot %s",
                 job->arguments[0], child.failed_step);
    return -1;
}
