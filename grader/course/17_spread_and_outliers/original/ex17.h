/* Exercise 17: Spread and outliers. The comments are the rules you are graded on.
 *
 * Your code is C17, and runs in a sandbox. It may print and allocate. It may not open files, exec
 * or start threads. A crash, a memory error or an endless loop costs the checks that needed that
 * run. One run tries many inputs, and has 6 s of processor time and 256 MiB of memory for all of
 * them. */
#ifndef EX17_H
#define EX17_H

#include <stdbool.h>
#include <stddef.h>

enum {
    MAX_VALUES = 10000,
    NOISY_IQR_PERCENT = 10,
    NOISY_OUTLIER_PERCENT = 10,
};

/* Every figure describes all n values, outliers included. The median is that of exercise 15.
 * Percentiles are by nearest rank, as in exercise 16: Q1 is the p25 and Q3 is the p75. */
struct spread {
    double median;
    double p95;
    double iqr;      /* Q3 - Q1 */
    size_t outliers; /* how many values were flagged */

    /* True if iqr is more than NOISY_IQR_PERCENT of the median, or if more than
     * NOISY_OUTLIER_PERCENT of the values are outliers. Exactly that much is not noisy. */
    bool noisy;
};

/* Describes 1 to MAX_VALUES timings, all above zero, and leaves them as they are.
 *
 * Sets every flagged[i], to true if xs[i] is an outlier and to false if not. An outlier lies more
 * than 1.5 * iqr below Q1 or more than 1.5 * iqr above Q3. A value exactly that far is not one. */
struct spread describe(const double *xs, size_t n, bool *flagged);

#endif
