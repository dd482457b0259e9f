/* Lab 62: Square roots. The comments are the rules you are graded on.
 *
 * Your code may not open files, use the network, run programs or start threads. A memory error,
 * such as an overrun or a read of an uninitialised variable, fails the checks of that run. A run
 * has 6 s of CPU time, and may make about 25 million calls and clock readings. */
#ifndef EX62_H
#define EX62_H

#include <stdbool.h>
#include <stdint.h>

enum {
    NUMBERS = 1000,
};

/* The square root of n, rounded down, as the two libraries declare it. The old one is trusted. */
uint64_t root_old(uint64_t n);
__attribute__((const)) uint64_t root_new(uint64_t n);

typedef uint64_t (*clock_fn)(void); /* monotonic nanoseconds since an arbitrary moment */

struct conclusion {
    double old_ns;
    double new_ns;
    bool claim_holds;
};

/* Goal: for each function, the mean time of one call over the given numbers. The claim holds if,
 * for these numbers, root_new can take the place of root_old and is at least ten times as fast.
 *
 * Tolerance: 5% on each figure.
 * Budget: 5,000,000 calls of the two functions in all.
 * Evidence: the machines are noisy, so a figure counts only if you measured enough to tell it from
 * luck. Half of the budget is plenty.
 *
 * The method is yours. The grader tries several machines, each in a new run of your program, and
 * each has its own build of the libraries. */
struct conclusion compare_roots(const uint64_t numbers[NUMBERS], clock_fn now);

#endif
