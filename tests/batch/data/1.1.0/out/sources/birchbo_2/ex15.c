/* Exercise 15: The median. */
#include "ex15.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Compares, and never subtracts: as an int, a difference of 0.4 is 0 and one of 3e9 overflows. */
static int ascending(const void *left, const void *right)
{
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

double median(const double *xs, size_t n)
{
    if (n == 0)
        return NAN; /* 0 would read as "infinitely fast" */

    /* Sort a copy. The caller's order is the only record of warm-up and drift. */
    double sorted[MAX_VALUES];
    memcpy(sorted, xs, n * sizeof *xs);
    qsort(sorted, n, sizeof *sorted, ascending);

    if (n % 2 == 1)
        return sorted[n / 2];
    return (sorted[n / 2 - 1] + sorted[n / 2]) / 2;
}
