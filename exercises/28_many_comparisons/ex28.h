/* Exercise 28: Many comparisons. The comments are the rules you are graded on.
 *
 * In every function n is from 1 to MAX_CASES, the cases come in any order, and the input must be
 * left as it is.
 *
 * Your code is C17, and runs in a sandbox. It may print and allocate. It may not open files, exec
 * or start threads. A crash, a memory error or an endless loop costs the checks that needed that
 * run. One run tries many inputs, and has 6 s of processor time and 256 MiB of memory for all of
 * them. */
#ifndef EX28_H
#define EX28_H

#include <stddef.h>

#define SIGNIFICANCE 0.05

enum {
    MAX_CASES = 500,
};

enum verdict {
    NOT_SHOWN,
    FASTER,
    SLOWER,
};

/* One case of a benchmark suite. */
struct comparison {
    double speedup; /* old time / new time, from 0.001 to 1,000 */
    double p;       /* from this case's own test */
};

/* Stores Holm's adjustment of p[i] in adjusted[i].
 *
 * Taken from smallest to largest, the p-values are multiplied by n, n - 1, ..., 1. No adjusted
 * value is less than one that came before it in that order, and none is more than 1. */
void holm(const double *p, size_t n, double *adjusted);

/* Stores the verdict on cases[i] in verdicts[i].
 *
 * A case is FASTER or SLOWER only if its p, adjusted by holm over all n cases, is under
 * SIGNIFICANCE, and the slower version takes at least 1 + min_effect times as long as the faster.
 * Every other case is NOT_SHOWN. min_effect is a fraction above 0: 0.02 means 2%. */
void judge_suite(const struct comparison *cases, size_t n, double min_effect,
                 enum verdict *verdicts);

/* The geometric mean of all n speedups, whatever their verdicts. */
double overall_speedup(const struct comparison *cases, size_t n);

#endif
