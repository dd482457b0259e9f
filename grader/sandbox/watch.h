/* Follows a started job to its end: serves its requests, holds it to its limits, and reaps it.
 *
 * One loop sleeps on the mailbox's bell, which a request or a SIGCHLD changes. At each waking it
 * serves the mailbox, and if a timer is armed and the job is quiet, fires the earliest. Every 10 ms
 * it also has the census measure the job. A limit is counted in CPU time or in looks that found the
 * job asleep, never in time that the job spent waiting for a core, so load changes no ending. */
#ifndef GRADER_SANDBOX_WATCH_H
#define GRADER_SANDBOX_WATCH_H

#include "grader/runtime/guest/mailbox.h"
#include "grader/sandbox/job.h"

/* The caller makes SIGCHLD change the mailbox's bell. No process of the job is left afterwards. */
struct job_result watch_job(const struct job *job, pid_t first, struct mailbox *mailbox,
                            int output_fd);

#endif
