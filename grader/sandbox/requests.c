#include "grader/sandbox/requests.h"

#include <errno.h>
#include <signal.h>

enum {
    HIGHEST_CALL_NUMBER = 4095,
};

struct job_result requests_ending(const struct mailbox *mailbox)
{
    static const struct job_result endings[] = {
        [MAILBOX_RUNNING] = {JOB_RUNNING, 0},
        [MAILBOX_FINISHED] = {JOB_EXITED, 0},
        [MAILBOX_TOO_MANY_FORKS] = {JOB_TOO_MANY_PROCESSES, 0},
        [MAILBOX_FORK_FAILED] = {JOB_STARVED, 0},
        [MAILBOX_REFUSED_UNNAMED] = {JOB_REFUSED, -1},
    };
    unsigned stop = mailbox->stop;
    if (stop < MAILBOX_REFUSED_CALL)
        return endings[stop];
    unsigned call = stop - MAILBOX_REFUSED_CALL;
    return (struct job_result){JOB_REFUSED, call <= HIGHEST_CALL_NUMBER ? (int)call : -1};
}

void requests_admit(const struct mailbox *mailbox, struct census *census)
{
    for (unsigned i = 0; i < mailbox_process_count(mailbox); i++)
        census_admit(census, mailbox->processes[i].pid);
}

/* Returns 0 or an errno value. */
static int send_signal(struct census *census, pid_t pid, int signal, struct sent_signals *sent)
{
    sent->count++;
    if (!census_admit(census, pid))
        return ESRCH;
    if (kill(pid, signal) != 0)
        return errno;
    if (signal > 0)
        sent->kinds |= UINT64_C(1) << (signal - 1);
    return 0;
}

bool requests_serve(struct mailbox *mailbox, const struct job *job, struct census *census,
                    struct sent_signals *sent)
{
    bool served = false;
    for (unsigned i = 0; i < mailbox_process_count(mailbox); i++) {
        struct mailbox_process *asker = &mailbox->processes[i];
        unsigned request = asker->request;
        if (request == MAILBOX_NO_REQUEST)
            continue;
        if (request == MAILBOX_KILL)
            asker->kill_errno = send_signal(census, asker->kill_target, asker->kill_signal, sent);
        else if (job->serve)
            job->serve(job->serve_context);
        asker->request = MAILBOX_NO_REQUEST;
        mailbox_wake(&asker->request);
        served = true;
    }
    return served;
}

struct mailbox_timer *requests_next_timer(struct mailbox *mailbox, const struct census *census,
                                          pid_t *pid)
{
    struct mailbox_timer *next = NULL;
    for (unsigned i = mailbox_process_count(mailbox); i-- > 0;) {
        struct mailbox_process *process = &mailbox->processes[i];
        for (unsigned t = 0; t < GUEST_TIMER_COUNT; t++) {
            struct mailbox_timer *timer = &process->timers[t];
            if (timer->signal && (!next || timer->key < next->key) &&
                census_is_alive(census, process->pid)) {
                next = timer;
                *pid = process->pid;
            }
        }
    }
    return next;
}

void requests_fire(struct mailbox *mailbox, struct census *census, struct mailbox_timer *timer,
                   pid_t pid, struct sent_signals *sent)
{
    int signal = atomic_exchange(&timer->signal, 0);
    if (timer->key > mailbox->fired_key)
        mailbox->fired_key = timer->key;
    send_signal(census, pid, signal, sent);
}
