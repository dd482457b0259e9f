/* Lab 65: An arena. The comments are the rules you are graded on.
 *
 * Your code may not open files, use the network, run programs or start threads. A memory error,
 * such as an overrun or a read of an uninitialised variable, fails the checks of that run. It may
 * fork and wait, pass results through a pipe, a socketpair or a shared anonymous mmap, and signal
 * its own children. A run has 6 s of CPU time. */
#ifndef EX65_H
#define EX65_H

#include <stdbool.h>
#include <stdint.h>

/* Parses one document, with memory from one of the two allocators. It needs no warm-up. */
typedef void (*job_fn)(void);

typedef uint64_t (*clock_fn)(void); /* monotonic nanoseconds since an arbitrary moment */

struct conclusion {
    double arena_ns;
    double malloc_ns;
    bool claim_holds;
};

/* Goal: for each allocator, the time of one job in a typical process of a program that uses that
 * allocator. Any five such processes in a row are a fair sample. The claim holds if the arena
 * always does the job, and typically takes at least 20% less time.
 *
 * Tolerance: 5% on the figure of each allocator that always does the job, whatever the other does.
 * Budget: 1,000,000 jobs in all, in up to 100 child processes that run one at a time.
 * Evidence: the machines are noisy, so a figure counts only if you measured enough to tell it from
 * luck. Half of the budget is plenty.
 *
 * The method is yours. The grader tries several machines, each in a new run of your program. */
struct conclusion compare_allocators(job_fn with_arena, job_fn with_malloc, clock_fn now);

#endif
