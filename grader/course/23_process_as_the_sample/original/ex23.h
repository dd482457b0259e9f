/* Exercise 23: The process as the sample. The comments are the rules you are graded on.
 *
 * Your code is C17, and runs in a sandbox. It may print, allocate, fork and wait, and pass results
 * through a pipe, a socketpair or a shared anonymous mmap. It may not open files, exec or start
 * threads. A crash, a memory error or an endless loop costs the checks that needed that run. One
 * run may start 255 processes. */
#ifndef EX23_H
#define EX23_H

#include <stddef.h>

enum {
    MAX_PROCESSES = 12,
    MAX_ITERATIONS = 100,
};

/* Times one iteration and returns its nanoseconds. It does its own warming up. Each process has
 * luck of its own, which lasts for all its iterations, and now and then an iteration is slow. */
typedef double (*iteration_fn)(void);

/* A process's figure is the median of its iterations. The median of an even count is the mean of
 * the two middle values. */
struct estimate {
    double typical_ns;      /* the median of the processes' figures */
    double low_ns, high_ns; /* the smallest and the largest of the processes' figures */
};

/* Starts `processes` fresh processes and calls iterate exactly `iterations` times in each, never in
 * the caller's process. Each is waited for before the next one starts, and the last before you
 * return. Both counts are from 1 to their maximum. Here every process ends normally. */
struct estimate estimate_cost(iteration_fn iterate, size_t processes, size_t iterations);

#endif
