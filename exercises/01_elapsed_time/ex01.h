/* Exercise 1: Elapsed time. The comments are the rules you are graded on.
 *
 * Both answers must be exact, to the nanosecond. Every right answer is below 2^63 ns, which is
 * 292 years, but the steps on your way to it may not be.
 *
 * Your code is C17, and runs in a sandbox. It may print and allocate. It may not open files, exec
 * or start threads. A crash, a memory error or an endless loop costs the checks that needed that
 * run. */
#ifndef EX01_H
#define EX01_H

#include <stdint.h>
#include <time.h>

/* The nanoseconds from start to end. end is never before start.
 * tv_sec is from 0 to 4,000,000,000 and tv_nsec from 0 to 999,999,999. */
uint64_t elapsed_ns(struct timespec start, struct timespec end);

/* The nanoseconds that a counter takes to count that many ticks, rounded down.
 * ticks_per_second is from 1 to 5,000,000,000, and need not divide 1,000,000,000. */
uint64_t ticks_to_ns(uint64_t ticks, uint64_t ticks_per_second);

#endif
