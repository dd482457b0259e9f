/* The grader's side of the mailbox. Everything read from it is a claim by untrusted code. */
#ifndef GRADER_SANDBOX_REQUESTS_H
#define GRADER_SANDBOX_REQUESTS_H

#include "grader/runtime/guest/mailbox.h"
#include "grader/sandbox/census.h"
#include "grader/sandbox/job.h"

struct requests_served {
    enum job_ending ending; /* JOB_RUNNING, unless what a request brought to light ends the job */
    uint64_t charged_count; /* all but guest_ask: work that the job could ask for without end */
};

/* The ending that the job has asked for, or JOB_RUNNING. */
struct job_result requests_ending(const struct mailbox *mailbox);

/* Adds the processes that the job has announced to the census. */
void requests_admit(const struct mailbox *mailbox, struct census *census);

/* Serves each request that is waiting, and says whether there was any. */
bool requests_serve(struct mailbox *mailbox, const struct job *job, struct census *census,
                    struct requests_served *served);

/* The timer to fire next and its process, or NULL. */
struct mailbox_timer *requests_next_timer(struct mailbox *mailbox, const struct census *census,
                                          pid_t *pid);
void requests_fire(struct mailbox *mailbox, struct census *census, struct mailbox_timer *timer,
                   pid_t pid);

#endif
