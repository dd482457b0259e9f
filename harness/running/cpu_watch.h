/* A stopwatch for CPU time that can be stopped and started. Starting it twice, or stopping it
 * twice, does nothing. `ab --instructions` has Valgrind follow the first three functions by name.
 */
#ifndef HARNESS_RUNNING_CPU_WATCH_H
#define HARNESS_RUNNING_CPU_WATCH_H

#include "harness/running/sampler.h"

struct bl_cpu_watch {
    const struct bl_clock *clock;
    bool running;
    uint64_t started_ns, total_ns, stretches;
};

__attribute__((noinline)) void bl_cpu_watch_reset(struct bl_cpu_watch *watch,
                                                  const struct bl_clock *clock);
__attribute__((noinline)) void bl_cpu_watch_start(struct bl_cpu_watch *watch);
__attribute__((noinline)) void bl_cpu_watch_stop(struct bl_cpu_watch *watch);

/* The time so far, less the cost of the readings themselves; at least 1. */
double bl_cpu_watch_ns(const struct bl_cpu_watch *watch);

#endif
