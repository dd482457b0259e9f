#include "grader/sandbox/waiting.h"

#include "grader/sandbox/host.h"

enum {
    BLOCKED_US = 250000,     /* of unbroken quiet, which leaves room for a short real timer */
    WALL_TIME_FACTOR = 60,   /* the backstop, in CPU budgets */
    LONGEST_TICK_US = 50000, /* a longer one means that the grader itself was held up */
};

void waiting_add_tick(struct waiting *waiting, uint64_t elapsed_us, enum census_activity activity,
                      bool runnable)
{
    elapsed_us = elapsed_us < LONGEST_TICK_US ? elapsed_us : LONGEST_TICK_US;
    waiting->wall_us += elapsed_us;
    waiting->runnable_us += runnable ? elapsed_us : 0;
    waiting->idle_us += activity == CENSUS_BUSY ? 0 : WAITING_TICK_US;
    waiting->quiet_us = activity == CENSUS_QUIET ? waiting->quiet_us + WAITING_TICK_US : 0;
}

/* A compiler may be waiting for a slow disk, so quiet alone does not end it. gcc sleeps when it
 * cannot fork. A source can hold it up only by including a pipe or a device, and under Landlock not
 * at all. */
static enum job_ending compiler_ending(const struct waiting *waiting, const struct job *job)
{
    if (waiting->idle_us > 0 && waiting->idle_us % BLOCKED_US == 0 &&
        !host_has_room_for_process(job->cell->user))
        return JOB_NO_ROOM;
    if (waiting->idle_us / 1000 < job->limits.idle_ms)
        return JOB_RUNNING;
    return job->landlock_fd < 0 && waiting->quiet_us >= BLOCKED_US ? JOB_BLOCKED : JOB_NO_PROGRESS;
}

enum job_ending waiting_ending(const struct waiting *waiting, const struct job *job)
{
    /* If it was ready to run for most of so long, and has CPU time left, it was given no core. */
    if (waiting->wall_us / 1000 / WALL_TIME_FACTOR > job->limits.cpu_ms)
        return waiting->runnable_us > waiting->wall_us / 2 ? JOB_NO_PROGRESS : JOB_IDLE_TOO_LONG;
    if (job->memory_fd < 0)
        return compiler_ending(waiting, job);
    if (waiting->quiet_us >= BLOCKED_US)
        return JOB_BLOCKED;
    return waiting->idle_us / 1000 >= job->limits.idle_ms ? JOB_IDLE_TOO_LONG : JOB_RUNNING;
}
