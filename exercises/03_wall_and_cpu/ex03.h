/* Exercise 3: Wall time and CPU time. The comments are the rules you are graded on.
 *
 * The grader runs your code on a simulated machine. Call the C library's clocks as you would
 * anywhere: they all show that machine's time. The processor's own cycle counter does not.
 *
 * Your code is C17, and runs in a sandbox. It may print, allocate, read clocks and sleep. It may
 * not open files, exec or start threads. A crash, a memory error or an endless loop costs the
 * checks that needed that run. */
#ifndef EX03_H
#define EX03_H

#include <stdint.h>

typedef uint64_t (*kernel_fn)(void); /* does the work once and returns its result */

struct timing {
    uint64_t wall_ns; /* the time that passed, working or waiting */
    uint64_t cpu_ns;  /* the part of it for which the processor was running this process */
};

/* Calls run exactly once and returns both times for that one call, each to within 10 µs.
 *
 * The work uses one thread. It may compute, wait, or do some of each. The processor is running
 * this process during its system calls too. The process has been running for a while already, and
 * as in exercise 2 the time of day may be set at any moment. */
struct timing time_both(kernel_fn run);

#endif
