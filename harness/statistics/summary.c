#include "harness/statistics/summary.h"

#include "harness/support.h"

#include <math.h>
#include <stdlib.h>

static int ascending(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

void bl_sort(double *values, size_t count)
{
    if (count > 1)
        qsort(values, count, sizeof *values, ascending);
}

double *bl_sorted_copy(const double *values, size_t count)
{
    double *sorted = bl_allocate(count, sizeof *sorted);
    for (size_t i = 0; i < count; i++)
        sorted[i] = values[i];
    bl_sort(sorted, count);
    return sorted;
}

/* The mean of the values that sorting puts at two indexes, which may be the same. */
static double between_ranks(const double *values, size_t count, size_t low, size_t high)
{
    if (count == 0)
        return NAN;
    BL_TEMPORARY double *sorted = bl_sorted_copy(values, count);
    return low == high ? sorted[low] : (sorted[low] + sorted[high]) / 2;
}

double bl_median(const double *values, size_t count)
{
    return between_ranks(values, count, (count - 1) / 2, count / 2);
}

double bl_percentile(const double *values, size_t count, unsigned percent)
{
    /* Whole numbers throughout: in doubles, ceil(0.07 * 100) is 8. */
    size_t rank = percent >= 100 ? count : (percent * count + 99) / 100;
    size_t index = rank ? rank - 1 : 0;
    return between_ranks(values, count, index, index);
}

double bl_mean(const double *values, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    return count ? sum / (double)count : NAN;
}

double bl_geometric_mean(const double *values, size_t count)
{
    /* A sum of logarithms, since the product of many values can overflow. */
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += log(values[i]);
    return count ? exp(sum / (double)count) : NAN;
}
