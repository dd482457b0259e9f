#include "grader/sandbox/requests.h"

#include "grader/sandbox/host.h"

enum {
    HIGHEST_CALL_NUMBER = 4095,
};

struct job_result requests_ending(const struct mailbox *mailbox)
{
    static const struct job_result endings[] = {
        [MAILBOX_RUNNING] = {.ending = JOB_RUNNING},
        [MAILBOX_FINISHED] = {.ending = JOB_EXITED},
        [MAILBOX_TOO_MANY_FORKS] = {.ending = JOB_TOO_MANY_PROCESSES},
        [MAILBOX_OUT_OF_MEMORY] = {.ending = JOB_OUT_OF_MEMORY},
        [MAILBOX_REFUSED_UNNAMED] = {.ending = JOB_REFUSED, .detail = -1},
    };
    unsigned stop = mailbox->stop;
    if (stop < MAILBOX_REFUSED_CALL)
        return endings[stop];
    unsigned call = stop - MAILBOX_REFUSED_CALL;
    return (struct job_result){.ending = JOB_REFUSED,
                               .detail = call <= HIGHEST_CALL_NUMBER ? (int)call : -1};
}

void requests_admit(const struct mailbox *mailbox, struct census *census)
{
    for (unsigned i = 0; i < mailbox_process_count(mailbox); i++)
        census_admit(census, mailbox->processes[i].pid);
}

static enum job_ending serve_one(struct mailbox_process *asker, unsigned request,
                                 const struct job *job, struct census *census)
{
    switch (request) {
    case MAILBOX_KILL:
        asker->kill_errno = census_signal(census, asker->kill_target, asker->kill_signal);
        return JOB_RUNNING;
    case MAILBOX_FORK_FAILED:
        return host_has_room_for_process(job->cell->user) ? JOB_RUNNING : JOB_NO_ROOM;
    case MAILBOX_CHILD_KILLED:
        census_find_signals(census);
        return census->outside_signal ? JOB_KILLED_FROM_OUTSIDE : JOB_RUNNING;
    case MAILBOX_MEMORY_SHARED:
        return census_measure(census, job->limits.memory_bytes) ? JOB_RUNNING : JOB_OUT_OF_MEMORY;
    default:
        if (job->hooks.serve)
            job->hooks.serve(job->hooks.context);
        return JOB_RUNNING;
    }
}

bool requests_serve(struct mailbox *mailbox, const struct job *job, struct census *census,
                    struct requests_served *served)
{
    bool any = false;
    for (unsigned i = 0; i < mailbox_process_count(mailbox) && served->ending == JOB_RUNNING; i++) {
        struct mailbox_process *asker = &mailbox->processes[i];
        unsigned request = asker->request;
        if (request == MAILBOX_NO_REQUEST)
            continue;
        if (request != MAILBOX_ASK) {
            requests_admit(mailbox, census);
            served->charged_count++;
        }
        any = true;
        served->ending = serve_one(asker, request, job, census);
        if (served->ending == JOB_RUNNING) {
            asker->request = MAILBOX_NO_REQUEST;
            mailbox_wake(&asker->request);
        }
    }
    return any;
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
                   pid_t pid)
{
    int signal = atomic_exchange(&timer->signal, 0);
    if (timer->key > mailbox->fired_key)
        mailbox->fired_key = timer->key;
    census_signal(census, pid, signal);
}
