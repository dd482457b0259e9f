/* Follows a started job to its end: serves its requests, holds it to its limits, and reaps it. */
#ifndef GRADER_SANDBOX_WATCH_H
#define GRADER_SANDBOX_WATCH_H

#include "grader/runtime/guest/mailbox.h"
#include "grader/sandbox/job.h"

/* The caller makes SIGCHLD change the mailbox's bell. No process of the job is left afterwards. */
struct job_result watch_job(const struct job *job, pid_t first, struct mailbox *mailbox,
                            int output_fd);

#endif
