#include "grader/sandbox/watch.h"

#include "grader/sandbox/census.h"
#include "grader/sandbox/requests.h"
#include "grader/sandbox/waiting.h"

#include <errno.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

enum {
    FIRST_PAUSE_US = 20,   /* while a timer waits for quiet; each pause is twice the last */
    REQUEST_COST_US = 100, /* counted as CPU time for each charged request and timer */
};

struct watch {
    const struct job *job;
    struct mailbox *mailbox;
    int output_fd;
    struct census census;
    struct requests_served served;
    struct waiting waiting;
    uint64_t last_tick_us;
    long pause_us;
    bool memory_peaked, past_halfway;
};

static uint64_t now_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
}

static uint64_t milliseconds(struct timeval time)
{
    return (uint64_t)time.tv_sec * 1000 + (uint64_t)time.tv_usec / 1000;
}

/* A peak between two ticks still counts. The figure starts from the grader's own size. */
static bool peaked(const struct watch *watch, const struct rusage *usage)
{
    struct rusage own;
    return (uint64_t)usage->ru_maxrss * 1024 > watch->job->limits.memory_bytes &&
           getrusage(RUSAGE_SELF, &own) == 0 && usage->ru_maxrss > own.ru_maxrss;
}

/* which is a process, or minus the group for any of them. */
static bool reap(struct watch *watch, pid_t which)
{
    int status;
    struct rusage usage;
    pid_t pid = (pid_t)TEMP_FAILURE_RETRY(wait4(which, &status, 0, &usage));
    if (pid < 0)
        return false;
    census_note_end(&watch->census, pid,
                    milliseconds(usage.ru_utime) + milliseconds(usage.ru_stime));
    watch->census.filter_killed |= WIFSIGNALED(status) && WTERMSIG(status) == SIGSYS;
    watch->memory_peaked |= peaked(watch, &usage);
    return true;
}

/* Reaps orphans. The first process is left a zombie, so that nobody else can get its number. */
static struct job_result collect_dead(struct watch *watch)
{
    while (!watch->census.overflowed) {
        siginfo_t death = {0};
        waitid(P_PGID, (id_t)watch->census.group, &death, WEXITED | WNOHANG | WNOWAIT);
        bool exited = death.si_code == CLD_EXITED;
        if (death.si_pid != 0 && !exited)
            census_note_signal(&watch->census, death.si_pid, death.si_status);
        if (death.si_pid == watch->census.group)
            return (struct job_result){.ending = exited ? JOB_EXITED : JOB_SIGNALLED,
                                       .detail = death.si_status};
        if (death.si_pid == 0 || !reap(watch, death.si_pid))
            return (struct job_result){.ending = JOB_RUNNING};
    }
    return (struct job_result){.ending = JOB_TOO_MANY_PROCESSES};
}

static bool output_is_full(const struct watch *watch)
{
    struct stat status;
    return fstat(watch->output_fd, &status) == 0 &&
           (uint64_t)status.st_size >= watch->job->limits.file_bytes;
}

static bool serve(struct watch *watch)
{
    return requests_serve(watch->mailbox, watch->job, &watch->census, &watch->served);
}

/* A process that waits for the grader, or has a child that we have not met, is not quiet. */
static enum census_activity activity(struct watch *watch, bool *runnable)
{
    requests_admit(watch->mailbox, &watch->census);
    size_t known = watch->census.count;
    enum census_activity found = census_activity(&watch->census);
    *runnable = found == CENSUS_BUSY;
    requests_admit(watch->mailbox, &watch->census);
    bool moved =
        serve(watch) || watch->census.count != known || watch->mailbox->stop != MAILBOX_RUNNING;
    return moved ? CENSUS_BUSY : found;
}

static bool has_timer(struct watch *watch)
{
    pid_t pid;
    requests_admit(watch->mailbox, &watch->census);
    return requests_next_timer(watch->mailbox, &watch->census, &pid) != NULL;
}

static bool fire_timer(struct watch *watch)
{
    pid_t pid;
    struct mailbox_timer *timer = requests_next_timer(watch->mailbox, &watch->census, &pid);
    if (timer) {
        requests_fire(watch->mailbox, &watch->census, timer, pid);
        watch->served.charged_count++;
        watch->pause_us = FIRST_PAUSE_US;
    }
    return timer != NULL;
}

static void count_tick(struct watch *watch, uint64_t elapsed_us)
{
    bool runnable;
    enum census_activity found = activity(watch, &runnable);
    if (found == CENSUS_QUIET && fire_timer(watch))
        found = CENSUS_BUSY;
    waiting_add_tick(&watch->waiting, elapsed_us, found, runnable);
}

static bool has_cpu_left(struct watch *watch)
{
    const struct job *job = watch->job;
    uint64_t used_ms =
        census_cpu_ms(&watch->census) + watch->served.charged_count * REQUEST_COST_US / 1000;
    if (used_ms > job->limits.cpu_ms / 2 && !watch->past_halfway && job->hooks.halfway) {
        watch->past_halfway = true;
        job->hooks.halfway(job->hooks.context);
    }
    return used_ms <= job->limits.cpu_ms;
}

static enum job_ending check_limits(struct watch *watch)
{
    uint64_t now = now_us(), elapsed_us = now - watch->last_tick_us;
    if (elapsed_us < WAITING_TICK_US)
        return JOB_RUNNING;
    watch->last_tick_us = now;
    const struct job_limits *limits = &watch->job->limits;
    census_search(&watch->census);
    if (watch->census.overflowed)
        return JOB_TOO_MANY_PROCESSES;
    if (!census_measure(&watch->census, limits->memory_bytes))
        return JOB_OUT_OF_MEMORY;
    if (output_is_full(watch))
        return JOB_TOO_MUCH_OUTPUT;
    if (!has_cpu_left(watch))
        return JOB_OUT_OF_CPU;
    count_tick(watch, elapsed_us);
    return waiting_ending(&watch->waiting, watch->job);
}

static void await_bell(struct watch *watch, unsigned bell)
{
    bool waiting_for_quiet = has_timer(watch);
    if (waiting_for_quiet && activity(watch, &(bool){false}) == CENSUS_QUIET)
        fire_timer(watch);
    struct timespec pause = {.tv_nsec =
                                 (waiting_for_quiet ? watch->pause_us : WAITING_TICK_US) * 1000};
    mailbox_wait(&watch->mailbox->bell, bell, &pause);
    if (watch->mailbox->bell != bell)
        watch->pause_us = FIRST_PAUSE_US;
    else if (watch->pause_us < WAITING_TICK_US / 2)
        watch->pause_us *= 2;
}

static struct job_result follow(struct watch *watch)
{
    for (;;) {
        unsigned bell = watch->mailbox->bell;
        struct job_result result = requests_ending(watch->mailbox);
        if (result.ending == JOB_RUNNING)
            result = collect_dead(watch);
        if (result.ending == JOB_RUNNING)
            result.ending = check_limits(watch);
        if (result.ending != JOB_RUNNING)
            return result;
        serve(watch);
        if (watch->served.ending != JOB_RUNNING)
            return (struct job_result){.ending = watch->served.ending};
        await_bell(watch, bell);
    }
}

/* What is known once all have ended outranks whatever we happened to notice first. */
static struct job_result final_result(const struct watch *watch, struct job_result noticed)
{
    struct job_result asked = requests_ending(watch->mailbox);
    if (asked.ending == JOB_REFUSED || asked.ending == JOB_TOO_MANY_PROCESSES)
        return asked;
    if (watch->census.filter_killed)
        return (struct job_result){.ending = JOB_REFUSED, .detail = -1};
    if (watch->census.overflowed)
        return (struct job_result){.ending = JOB_TOO_MANY_PROCESSES};
    if (output_is_full(watch))
        return (struct job_result){.ending = JOB_TOO_MUCH_OUTPUT};
    if (watch->memory_peaked)
        return (struct job_result){.ending = JOB_OUT_OF_MEMORY};
    if (watch->census.outside_signal)
        return (struct job_result){.ending = JOB_KILLED_FROM_OUTSIDE,
                                   .detail = watch->census.outside_signal};
    return asked.ending == JOB_RUNNING ? noticed : asked;
}

/* Reads what killing the job would erase. One that exited and never forked has nothing to show. */
static void inspect(struct watch *watch, struct job_result *noticed)
{
    struct census *census = &watch->census;
    if (noticed->ending == JOB_EXITED && watch->mailbox->fork_count == 0)
        return;
    requests_admit(watch->mailbox, census);
    census_find_signals(census);
    if (noticed->ending != JOB_BLOCKED)
        return;
    noticed->first_need = process_need(census->group, census->owner);
    noticed->child_needs = census_needs_of_children(census);
    noticed->endless_sleep_s = watch->mailbox->processes[0].endless_sleep_s;
}

struct job_result watch_job(const struct job *job, pid_t first, struct mailbox *mailbox,
                            int output_fd)
{
    struct watch watch = {
        .job = job,
        .mailbox = mailbox,
        .output_fd = output_fd,
        .census = {.group = first, .owner = job->cell->user, .is_program = job->memory_fd >= 0},
        .last_tick_us = now_us(),
        .pause_us = FIRST_PAUSE_US,
    };
    struct job_result noticed = follow(&watch);
    inspect(&watch, &noticed);
    kill(-first, SIGKILL);
    job->cell->record->job_group = 0;
    while (reap(&watch, -first))
        continue;
    census_free(&watch.census);
    return final_result(&watch, noticed);
}
