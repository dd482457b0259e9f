#include "grader/sandbox/job.h"

#include "grader/sandbox/launch.h"
#include "grader/sandbox/watch.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>

static struct mailbox *_Atomic watched;

static void ring_bell(int signal)
{
    (void)signal;
    watched->bell++;
}

static bool ended_by_itself(const struct job_result *result, const char *who, struct error *error)
{
    switch (result->ending) {
    case JOB_KILLED_FROM_OUTSIDE:
        return error_set(error, "something outside the grader sent SIG%s to %s",
                         sigabbrev_np(result->detail), who);
    case JOB_NO_ROOM:
        return error_set(error, "this machine had no room for another process; see `ulimit -u`");
    case JOB_NO_PROGRESS:
        return error_set(error, "this machine did not let %s run for long enough to finish", who);
    default:
        return true;
    }
}

/* Borrows SIGCHLD and the role of subreaper, and gives both back. */
static bool launch_and_watch(const struct job *job, const struct sandbox_memory *mailbox,
                             int output_fd, struct job_result *result, struct error *error)
{
    int was_subreaper = 0;
    if (prctl(PR_GET_CHILD_SUBREAPER, &was_subreaper) != 0 || prctl(PR_SET_CHILD_SUBREAPER, 1L))
        return error_system(error, "cannot become a subreaper");
    watched = mailbox->data;
    watched->memory_limit_bytes = job->limits.memory_bytes;
    struct sigaction ring = {.sa_handler = ring_bell}, previous_action;
    sigset_t child_signal, previous_mask;
    sigemptyset(&child_signal);
    sigaddset(&child_signal, SIGCHLD);
    sigaction(SIGCHLD, &ring, &previous_action);
    sigprocmask(SIG_UNBLOCK, &child_signal, &previous_mask);

    pid_t first = launch(job, output_fd, job->memory_fd >= 0 ? mailbox->fd : -1, error);
    if (first > 0)
        *result = watch_job(job, first, mailbox->data, output_fd);

    sigprocmask(SIG_SETMASK, &previous_mask, NULL);
    sigaction(SIGCHLD, &previous_action, NULL);
    prctl(PR_SET_CHILD_SUBREAPER, (long)was_subreaper);
    return first > 0 &&
           ended_by_itself(result, job->memory_fd >= 0 ? "the program" : "the compiler", error);
}

/* Leaves out the folder's name, which differs from run to run. */
static void keep_output(int output_fd, const char *folder, struct text *output)
{
    char bytes[JOB_KEPT_OUTPUT_BYTES];
    ssize_t length = pread(output_fd, bytes, sizeof bytes, 0);
    const char *at = bytes, *end = bytes + (length > 0 ? length : 0);
    for (const char *found; (found = memmem(at, (size_t)(end - at), folder, strlen(folder)));) {
        text_add_bytes(output, at, (size_t)(found - at));
        at = found + strlen(folder);
        at += at < end && *at == '/';
    }
    if (at < end)
        text_add_bytes(output, at, (size_t)(end - at));
}

bool job_run(const struct job *job, struct job_result *result, struct text *output,
             struct error *error)
{
    struct sandbox_memory mailbox;
    if (!sandbox_memory_open(&mailbox, sizeof(struct mailbox), error))
        return false;
    /* Unlike a pipe, a file never makes the job wait for the grader. */
    int output_fd = memfd_create("output", MFD_CLOEXEC);
    bool ok = output_fd >= 0 && fcntl(output_fd, F_SETFL, O_APPEND) == 0
                  ? launch_and_watch(job, &mailbox, output_fd, result, error)
                  : error_system(error, "cannot make a file for the output");
    if (ok)
        keep_output(output_fd, job->cell->folder, output);
    close(output_fd);
    sandbox_memory_close(&mailbox);
    return ok;
}
