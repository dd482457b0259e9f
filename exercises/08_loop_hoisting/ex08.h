/* Exercise 8: Loop hoisting. The comments are the rules you are graded on.
 *
 * Your file is compiled with -O2, and the grader counts the calls that the optimiser left in.
 *
 * Your code is C17, and runs in a sandbox. It may print and allocate. It may not open files, exec
 * or start threads. A crash, a memory error or an endless loop costs the checks that needed that
 * run. Time is simulated, and the processor's own cycle counter does not show it. One run of the
 * grader's may make about 500,000 calls. */
#ifndef EX08_H
#define EX08_H

#include <stdint.h>

typedef uint64_t (*clock_fn)(void); /* monotonic nanoseconds since an arbitrary moment */

/* The work, which is defined elsewhere. "const" tells the compiler what it would find out for
 * itself if it could see the code: the result depends on the argument and on nothing else. */
__attribute__((const)) uint64_t collatz_steps(uint64_t start);

/* Calls collatz_steps(start) count times and returns the nanoseconds that all those calls took
 * together, to within 2%. count is from 100 to 10,000.
 *
 * Every call must really happen, and with this very argument: another one is different work.
 * Take the times from now, and read it before and after the whole loop, not around each call.
 * You may warm up first. */
uint64_t time_repeats(uint64_t start, uint64_t count, clock_fn now);

#endif
