/* Exercise 16: The 95th percentile. The comments are the rules you are graded on.
 *
 * Your code is C17, and runs in a sandbox. It may print and allocate. It may not open files, exec
 * or start threads. A crash, a memory error or an endless loop costs the checks that needed that
 * run. One run tries many inputs, and has 6 s of processor time and 256 MiB of memory for all of
 * them. */
#ifndef EX16_H
#define EX16_H

#include <stddef.h>

enum {
    MAX_VALUES = 10000
};

/* The smallest of the values that at least percent% of them do not exceed (nearest rank), for a
 * percent from 1 to 100. The rank is exact for every n and percent.
 * Takes up to MAX_VALUES values, in any order, and leaves them as they are. NAN when n is 0. */
double percentile(const double *xs, size_t n, unsigned percent);

/* The smallest of the values that at least 95% of them do not exceed (nearest rank).
 * Takes up to MAX_VALUES values, in any order, and leaves them as they are. NAN when n is 0. */
double p95(const double *xs, size_t n);

#endif
