/* The limits on a job that is not using its CPU time, and whose doing that is. */
#ifndef GRADER_SANDBOX_WAITING_H
#define GRADER_SANDBOX_WAITING_H

#include "grader/sandbox/census.h"
#include "grader/sandbox/job.h"

enum {
    WAITING_TICK_US = 10000, /* between measurements; most runs end before the first */
};

/* Start with {0}. */
struct waiting {
    uint64_t wall_us, runnable_us;
    uint64_t idle_us;  /* with every process asleep */
    uint64_t quiet_us; /* since any could last have woken another */
};

/* runnable says that a process was on a core or waiting for one. */
void waiting_add_tick(struct waiting *waiting, uint64_t elapsed_us, enum census_activity activity,
                      bool runnable);

/* JOB_RUNNING if the job may go on. */
enum job_ending waiting_ending(const struct waiting *waiting, const struct job *job);

#endif
