/* Lab 66: Version two. The author measured the versions in two blocks, averaged in each case's
 * cold first run, and summed up only the cases that had changed. */
#include "ex66.h"

#include <math.h>
#include <stdlib.h>

enum {
    ROUNDS = 30, /* even, so that each version goes first equally often */
};

static int ascending(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static double sort_for_median(double *values, size_t n)
{
    qsort(values, n, sizeof *values, ascending);
    return (values[(n - 1) / 2] + values[n / 2]) / 2;
}

/* The two runs of a round meet nearly the same machine, so its speed cancels out of their ratio.
 * The first round is cold, and a real machine disturbs others. The median is moved by neither. */
static double speedup_of_case(version_fn version_1, version_fn version_2, unsigned number)
{
    double ratios[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        double first_ns, second_ns;
        if (round % 2 == 0) {
            first_ns = version_1(number);
            second_ns = version_2(number);
        } else {
            second_ns = version_2(number);
            first_ns = version_1(number);
        }
        ratios[round] = first_ns / second_ns;
    }
    return sort_for_median(ratios, ROUNDS);
}

/* Every case counts. One that did not change is as much a result as one that did. */
struct conclusion compare_versions(version_fn version_1, version_fn version_2)
{
    double sum = 0;
    for (unsigned number = 0; number < CASES; number++)
        sum += log(speedup_of_case(version_1, version_2, number));
    double speedup = exp(sum / CASES);
    return (struct conclusion){speedup, speedup >= 1.04};
}
