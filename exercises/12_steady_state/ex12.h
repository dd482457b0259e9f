/* Exercise 12: Steady state. The comments are the rules you are graded on.
 *
 * Your code is C17, and runs in a sandbox. It may print and allocate. It may not open files, exec
 * or start threads. A crash, a memory error or an endless loop costs the checks that needed that
 * run. */
#ifndef EX12_H
#define EX12_H

#include <stdbool.h>
#include <stddef.h>

enum {
    AGREEING_WINDOWS = 8,
    TOLERANCE_PERCENT = 5,
    MAX_WINDOWS = 100,
};

/* Runs the kernel for one more window of time and returns the median time for a call in that
 * window, in nanoseconds. It is always above zero. */
typedef double (*window_fn)(void);

struct settling {
    bool settled;
    size_t windows; /* how often you called next_window */
    double last_ns; /* what it returned the last time, settled or not */
};

/* Takes windows until the latest AGREEING_WINDOWS of them agree, and stops at once with settled
 * true. Windows agree when the slowest is at most TOLERANCE_PERCENT above the fastest.
 *
 * Takes MAX_WINDOWS at most. If even the last of those completes no agreement, settled is false.
 * The grader calls settle many times, each time for a new kernel. */
struct settling settle(window_fn next_window);

#endif
