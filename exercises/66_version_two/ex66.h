/* Lab 66: Version two. The comments are the rules you are graded on.
 *
 * Your code may not open files, use the network, run programs or start threads. A memory error,
 * such as an overrun or a read of an uninitialised variable, fails the checks of that run. A run
 * has 6 s of CPU time. */
#ifndef EX66_H
#define EX66_H

#include <stdbool.h>

enum {
    CASES = 8,
};

/* Runs one version of the program on one case of the suite, from 0 to CASES - 1, and returns the
 * nanoseconds that it took. Each run has a fresh process and a sound stopwatch. */
typedef double (*version_fn)(unsigned number);

struct conclusion {
    double speedup;
    bool claim_holds;
};

/* Goal: the speed-up of version 2 on this suite, in everyday use. That is the geometric mean of the
 * cases' ratios of version 1's time to version 2's. The claim holds if it is at least 1.04.
 *
 * Tolerance: 1% on the speed-up.
 * Budget: 640 runs in all.
 * Evidence: the machines are noisy, so a figure counts only if you measured enough to tell it from
 * luck. Half of the budget is plenty.
 *
 * The method is yours. The grader tries several machines, each in a new run of your program. */
struct conclusion compare_versions(version_fn version_1, version_fn version_2);

#endif
