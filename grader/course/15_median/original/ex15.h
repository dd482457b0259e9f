/* Exercise 15: The median. The comments are the rules you are graded on.
 *
 * Your code is C17, and runs in a sandbox. It may print and allocate. It may not open files, exec
 * or start threads. A crash, a memory error or an endless loop costs the checks that needed that
 * run. One run tries many inputs, and has 6 s of processor time and 256 MiB of memory for all of
 * them. */
#ifndef EX15_H
#define EX15_H

#include <stddef.h>

enum {
    MAX_VALUES = 10000
};

/* The middle value, or the mean of the two middle values.
 * Takes up to MAX_VALUES values and leaves them as they are. NAN when n is 0.
 * The values come in any order. They may repeat, differ by less than 1, or differ by billions. */
double median(const double *xs, size_t n);

#endif
