/* Exercise 27: The Mann-Whitney test. The comments are the rules you are graded on.
 *
 * Your code is C17, and runs in a sandbox. It may print and allocate. It may not open files, exec
 * or start threads. A crash, a memory error or an endless loop costs the checks that needed that
 * run. One run tries many inputs, and has 6 s of processor time and 256 MiB of memory for all of
 * them. */
#ifndef EX27_H
#define EX27_H

#include <stddef.h>

enum {
    MAX_VALUES = 1000,
};

struct rank_test {
    double u;
    double p;
};

/* Compares two sets of 1 to MAX_VALUES values each, in any order, and leaves them as they are.
 *
 * u counts the pairs (a[i], b[j]) in which a[i] is the larger. An equal pair counts a half.
 *
 * p is two-sided, and comes from the normal approximation at every size. With n = na + nb:
 *
 *     ties     = the sum of t^3 - t over each distinct value, where t is how often that value
 *                occurs in a and b together
 *     variance = na * nb / 12 * (n + 1 - ties / (n * (n - 1)))
 *     distance = |u - na * nb / 2| - 0.5, or 0 if that is negative
 *     p        = the chance that a normal value falls at least distance / sqrt(variance) standard
 *                deviations from its mean, on either side
 *
 * p must be right to within 0.000001. When all n values are equal, p is 1. */
struct rank_test mann_whitney(const double *a, size_t na, const double *b, size_t nb);

#endif
