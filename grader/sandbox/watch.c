#include "grader/sandbox/watch.h"

#include "grader/sandbox/census.h"
#include "grader/sandbox/requests.h"

#include <errno.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

enum {
    TICK_US = 10000,        /* between measurements; most runs end before the first */
    FIRST_PAUSE_US = 20,    /* while a timer waits for quiet; each pause is twice the last */
    BLOCKED_US = 250000,    /* of unbroken quiet, which leaves room for a short real timer */
    SIGNAL_COST_US = 100,   /* charged as CPU time for each signal that the grader sends */
    WALL_TIME_FACTOR = 60,  /* the backstop, in CPU budgets */
    LONGEST_TICK_US = 50000 /* a longer one means that the grader itself was held up */
};

struct watch {
    const struct job *job;
    struct mailbox *mailbox;
    int output_fd;
    struct census census;
    struct sent_signals sent;
    uint64_t last_tick_us, wall_us, idle_us, quiet_us;
    long pause_us;
    bool filter_killed, memory_peaked;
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

static bool was_sent(const struct watch *watch, int signal)
{
    return (watch->sent.kinds >> (signal - 1)) & 1;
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
    census_bury(&watch->census, pid, milliseconds(usage.ru_utime) + milliseconds(usage.ru_stime));
    watch->filter_killed |= WIFSIGNALED(status) && WTERMSIG(status) == SIGSYS;
    watch->memory_peaked |= peaked(watch, &usage);
    return true;
}

static struct job_result how_it_died(const struct watch *watch, const siginfo_t *death)
{
    if (death->si_code == CLD_EXITED)
        return (struct job_result){JOB_EXITED, death->si_status};
    /* Somebody else killed it: a person, or a kernel that was short of memory. */
    if (death->si_status == SIGKILL && !was_sent(watch, SIGKILL))
        return (struct job_result){JOB_STARVED, SIGKILL};
    return (struct job_result){JOB_SIGNALLED, death->si_status};
}

/* Reaps orphans. The first process is left a zombie, so that nobody else can get its number. */
static struct job_result collect_dead(struct watch *watch)
{
    while (!watch->census.overflowed) {
        siginfo_t death = {0};
        waitid(P_PGID, (id_t)watch->census.group, &death, WEXITED | WNOHANG | WNOWAIT);
        if (death.si_pid == watch->census.group)
            return how_it_died(watch, &death);
        if (death.si_pid == 0 || !reap(watch, death.si_pid))
            return (struct job_result){JOB_RUNNING, 0};
    }
    return (struct job_result){JOB_TOO_MANY_PROCESSES, 0};
}

static bool output_is_full(const struct watch *watch)
{
    struct stat status;
    return fstat(watch->output_fd, &status) == 0 &&
           (uint64_t)status.st_size >= watch->job->limits.file_bytes;
}

static bool serve(struct watch *watch)
{
    return requests_serve(watch->mailbox, watch->job, &watch->census, &watch->sent);
}

/* A process that waits for the grader, or has a child that we have not met, is not quiet. */
static enum census_activity activity(struct watch *watch)
{
    requests_admit(watch->mailbox, &watch->census);
    size_t known = watch->census.count;
    enum census_activity found = census_activity(&watch->census);
    requests_admit(watch->mailbox, &watch->census);
    bool stirred =
        serve(watch) || watch->census.count != known || watch->mailbox->stop != MAILBOX_RUNNING;
    return stirred ? CENSUS_BUSY : found;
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
        requests_fire(watch->mailbox, &watch->census, timer, pid, &watch->sent);
        watch->pause_us = FIRST_PAUSE_US;
    }
    return timer != NULL;
}

static void count_time(struct watch *watch, uint64_t elapsed_us)
{
    enum census_activity found = activity(watch);
    if (found == CENSUS_QUIET && fire_timer(watch))
        found = CENSUS_BUSY;
    watch->wall_us += elapsed_us;
    watch->idle_us += found == CENSUS_BUSY ? 0 : TICK_US;
    watch->quiet_us = found == CENSUS_QUIET ? watch->quiet_us + TICK_US : 0;
}

static enum job_ending check_limits(struct watch *watch)
{
    uint64_t now = now_us(), elapsed_us = now - watch->last_tick_us;
    if (elapsed_us < TICK_US)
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
    if (census_cpu_ms(&watch->census) + watch->sent.count * SIGNAL_COST_US / 1000 > limits->cpu_ms)
        return JOB_OUT_OF_CPU;
    count_time(watch, elapsed_us < LONGEST_TICK_US ? elapsed_us : LONGEST_TICK_US);
    /* Only a program's waits are all known to us. A tool may be waiting for a slow disk. */
    bool is_program = watch->job->memory_fd >= 0;
    if ((is_program && watch->quiet_us >= BLOCKED_US) || watch->idle_us / 1000 >= limits->idle_ms)
        return JOB_BLOCKED;
    return watch->wall_us / 1000 / WALL_TIME_FACTOR > limits->cpu_ms ? JOB_OUT_OF_WALL_TIME
                                                                     : JOB_RUNNING;
}

static void await_news(struct watch *watch, unsigned bell)
{
    bool waiting_for_quiet = has_timer(watch);
    if (waiting_for_quiet && activity(watch) == CENSUS_QUIET)
        fire_timer(watch);
    struct timespec pause = {.tv_nsec = (waiting_for_quiet ? watch->pause_us : TICK_US) * 1000};
    mailbox_wait(&watch->mailbox->bell, bell, &pause);
    if (watch->mailbox->bell != bell)
        watch->pause_us = FIRST_PAUSE_US;
    else if (watch->pause_us < TICK_US / 2)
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
        await_news(watch, bell);
    }
}

/* What is known once all have ended outranks whatever we happened to notice first. */
static struct job_result settle(const struct watch *watch, struct job_result noticed)
{
    struct job_result asked = requests_ending(watch->mailbox);
    if (asked.ending == JOB_REFUSED || asked.ending == JOB_TOO_MANY_PROCESSES)
        return asked;
    if (watch->filter_killed)
        return (struct job_result){JOB_REFUSED, -1};
    if (watch->census.overflowed)
        return (struct job_result){JOB_TOO_MANY_PROCESSES, 0};
    if (output_is_full(watch))
        return (struct job_result){JOB_TOO_MUCH_OUTPUT, 0};
    if (watch->memory_peaked)
        return (struct job_result){JOB_OUT_OF_MEMORY, 0};
    return asked.ending == JOB_RUNNING ? noticed : asked;
}

struct job_result watch_job(const struct job *job, pid_t first, struct mailbox *mailbox,
                            int output_fd)
{
    struct watch watch = {
        .job = job,
        .mailbox = mailbox,
        .output_fd = output_fd,
        .census = {.group = first, .owner = job->cell->user},
        .last_tick_us = now_us(),
        .pause_us = FIRST_PAUSE_US,
    };
    struct job_result noticed = follow(&watch);
    kill(-first, SIGKILL);
    job->cell->record->job_group = 0;
    while (reap(&watch, -first))
        continue;
    return settle(&watch, noticed);
}
