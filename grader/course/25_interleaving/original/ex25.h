/* Exercise 25: Interleaving. The comments are the rules you are graded on.
 *
 * Your code is C17, and runs in a sandbox. It may print and allocate. It may not open files, exec
 * or start threads. A crash, a memory error or an endless loop costs the checks that needed that
 * run. */
#ifndef EX25_H
#define EX25_H

#include <stddef.h>

enum {
    MAX_ROUNDS = 200,
};

/* Measures one version of a program and returns its time in nanoseconds. It takes care of the
 * fresh process and the warm-up, so every result counts. Call it directly. */
typedef double (*measure_fn)(void);

struct round {
    double old_ns;
    double new_ns;
};

/* Runs n rounds, from 1 to MAX_ROUNDS, and stores them in rounds[0] to rounds[n - 1].
 *
 * A round measures each version once, one straight after the other, and keeps those two results
 * together. There are no other measurements. Each version goes first in half of the rounds, in any
 * pattern you like; when n is odd, either may have the spare round. */
void run_rounds(measure_fn measure_old, measure_fn measure_new, size_t n, struct round *rounds);

/* The median of the n rounds' ratios old_ns / new_ns, so above 1 means that the new version is
 * faster. For even n that is the mean of the two middle ratios. n is from 1 to MAX_ROUNDS. */
double speedup(const struct round *rounds, size_t n);

#endif
