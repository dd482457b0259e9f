/* The grader's side of the mailbox. Everything read from it is a claim by untrusted code. */
#ifndef GRADER_SANDBOX_REQUESTS_H
#define GRADER_SANDBOX_REQUESTS_H

#include "grader/runtime/guest/mailbox.h"
#include "grader/sandbox/census.h"
#include "grader/sandbox/job.h"

/* The ending that the job has asked for, or JOB_RUNNING. */
struct job_result requests_ending(const struct mailbox *mailbox);

/* Adds the processes that the job has announced to the census. */
void requests_admit(const struct mailbox *mailbox, struct census *census);

/* Serves each request that is waiting, and says whether there was any. Sets *ending if what it
 * found ends the job. */
bool requests_serve(struct mailbox *mailbox, const struct job *job, struct census *census,
                    enum job_ending *ending);

/* The timer to fire next and its process, or NULL. */
struct mailbox_timer *requests_next_timer(struct mailbox *mailbox, const struct census *census,
                                          pid_t *pid);
void requests_fire(struct mailbox *mailbox, struct census *census, struct mailbox_timer *timer,
                   pid_t pid);

#endif
