/* Exercise 21: Results across a pipe. The comments are the rules you are graded on.
 *
 * Your code is C17, and runs in a sandbox. It may print, allocate, fork and wait, and pass results
 * through a pipe, a socketpair or a shared anonymous mmap. It may not open files, exec or start
 * threads. A crash, a memory error or an endless loop costs the checks that needed that run. One
 * run may start 255 processes. */
#ifndef EX21_H
#define EX21_H

#include <stddef.h>

enum {
    MAX_SAMPLES = 250000, /* 2 MB, far more than a pipe holds */
};

/* Takes n samples and stores them. It may print, and it may exit or crash instead of returning. */
typedef void (*measure_fn)(double *samples, size_t n);

/* Calls measure once, in a child process, and brings its n samples back. n is from 1 to
 * MAX_SAMPLES.
 *
 * - Returns 0, with every sample in its place in the caller's array.
 * - Returns -1 if the child ends before measure has returned, whatever its exit status. The array
 *   may then hold anything.
 * - Either way, the child has been waited for and every descriptor that you opened is closed.
 * - Whatever the caller or measure printed to stdout comes out exactly once, even if it was still
 *   in stdio's buffer. */
int collect(measure_fn measure, double *samples, size_t n);

#endif
