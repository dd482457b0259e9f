#include "harness/statistics/ranks.h"

#include <math.h>
#include <stdlib.h>

static int by_value(const void *left, const void *right)
{
    const struct bl_rank *a = left, *b = right;
    return (a->value > b->value) - (a->value < b->value);
}

double bl_rank_all(struct bl_rank *ranks, size_t count)
{
    qsort(ranks, count, sizeof *ranks, by_value);
    double ties = 0;
    for (size_t first = 0, end; first < count; first = end) {
        for (end = first + 1; end < count && ranks[end].value == ranks[first].value;)
            end++;
        for (size_t i = first; i < end; i++)
            ranks[i].doubled = first + 1 + end;
        double tied = (double)(end - first);
        ties += tied * tied * tied - tied;
    }
    return ties;
}

size_t bl_rank_sum(const struct bl_rank *ranks, size_t count, int group)
{
    size_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += ranks[i].group == group ? ranks[i].doubled : 0;
    return sum;
}

double bl_exact_p(const double *ways, size_t length, size_t observed)
{
    double below = 0, above = 0;
    for (size_t sum = 0; sum < length; sum++) {
        below += sum < observed ? ways[sum] : 0;
        above += sum > observed ? ways[sum] : 0;
    }
    return fmin(1, 2 * (fmin(below, above) + ways[observed]) / (below + ways[observed] + above));
}

double bl_normal_p(double distance, double variance)
{
    double corrected = fabs(distance) - 0.5;
    return corrected > 0 && variance > 0 ? erfc(corrected / sqrt(2 * variance)) : 1;
}

size_t bl_exact_rejected(const double *ways, size_t length, double alpha)
{
    double all = 0;
    for (size_t sum = 0; sum < length; sum++)
        all += ways[sum];
    size_t rejected = 0;
    for (double tail = ways[0]; tail < all * alpha / 2; tail += ways[rejected])
        rejected++;
    return rejected;
}

size_t bl_normal_rejected(double mean, double variance, double alpha)
{
    size_t rejected = 0, kept = (size_t)mean;
    while (rejected < kept) {
        size_t middle = (rejected + kept) / 2;
        if (bl_normal_p(mean - (double)middle, variance) < alpha)
            rejected = middle + 1;
        else
            kept = middle;
    }
    return rejected;
}

double bl_ranked_pair(size_t (*count_up_to)(const void *values, double limit), const void *values,
                      double least, double greatest, size_t rank)
{
    double too_low = nextafter(least, -INFINITY), enough = greatest;
    for (;;) {
        double middle = (too_low + enough) / 2;
        if (!(too_low < middle && middle < enough))
            return enough;
        if (count_up_to(values, middle) >= rank)
            enough = middle;
        else
            too_low = middle;
    }
}
