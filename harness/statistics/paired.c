#include "harness/statistics/paired.h"

#include "harness/statistics/ranks.h"
#include "harness/statistics/summary.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    EXACT_PAIRS = 50,
    SUM_LIMIT = EXACT_PAIRS * (EXACT_PAIRS + 1) + 1,
};

enum {
    NEGATIVE,
    POSITIVE
};

/* Updates the ways to reach each sum, given one more rank that may be counted or not. */
static void add_rank(double ways[SUM_LIMIT], size_t rank)
{
    for (size_t sum = SUM_LIMIT; sum-- > rank;)
        ways[sum] += ways[sum - rank];
}

static double exact_p(const struct bl_rank *ranks, size_t count)
{
    double ways[SUM_LIMIT] = {1};
    for (size_t i = 0; i < count; i++)
        add_rank(ways, ranks[i].doubled);
    return bl_exact_p(ways, SUM_LIMIT, bl_rank_sum(ranks, count, POSITIVE));
}

static double mean_sum(size_t count)
{
    return (double)count * (double)(count + 1) / 4;
}

static double variance_of_sum(size_t count)
{
    return mean_sum(count) * (double)(2 * count + 1) / 6;
}

double bl_signed_rank_p(const double *differences, size_t count)
{
    struct bl_rank *ranks = calloc(count + 1, sizeof *ranks);
    if (!ranks)
        return NAN;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (differences[i] != 0)
            ranks[kept++] = (struct bl_rank){.value = fabs(differences[i]),
                                             .group = differences[i] > 0 ? POSITIVE : NEGATIVE};
    double ties = bl_rank_all(ranks, kept);
    double distance = (double)bl_rank_sum(ranks, kept, POSITIVE) / 2 - mean_sum(kept);
    double p = kept <= EXACT_PAIRS ? exact_p(ranks, kept)
                                   : bl_normal_p(distance, variance_of_sum(kept) - ties / 48);
    free(ranks);
    return p;
}

double bl_signed_rank_least_p(size_t count)
{
    if (count > EXACT_PAIRS)
        return bl_normal_p(mean_sum(count), variance_of_sum(count));
    return fmin(1, ldexp(2, -(int)count));
}

/* How many of the lowest rank sums, from 0 up, the test rejects at this level. */
static size_t rejected_sums(size_t count, double alpha)
{
    if (count > EXACT_PAIRS)
        return bl_normal_rejected(mean_sum(count), variance_of_sum(count), alpha);
    double ways[SUM_LIMIT] = {1};
    for (size_t rank = 1; rank <= count; rank++)
        add_rank(ways, rank);
    return bl_exact_rejected(ways, SUM_LIMIT, alpha);
}

/* The mean of a pair of sorted values that has this rank, from 1, among all such means. There are
 * too many to list, so it halves a range instead. One pass counts the means up to the middle, and
 * finds the nearest on each side of it, so the ends of the range are always real means. */
static double pairwise_mean(const double *sorted, size_t count, size_t rank)
{
    double low = sorted[0], high = sorted[count - 1];
    while (low < high && isfinite(high - low)) {
        double middle = fmin(low / 2 + high / 2, nextafter(high, low)), below = low, above = high;
        size_t at_most = 0, end = count;
        for (size_t i = 0; i < count; i++) {
            while (end > i && (sorted[i] + sorted[end - 1]) / 2 > middle)
                end--;
            end = end < i ? i : end;
            at_most += end - i;
            if (end > i && (sorted[i] + sorted[end - 1]) / 2 > below)
                below = (sorted[i] + sorted[end - 1]) / 2;
            if (end < count && (sorted[i] + sorted[end]) / 2 < above)
                above = (sorted[i] + sorted[end]) / 2;
        }
        if (at_most >= rank)
            high = below;
        else
            low = above;
    }
    return low;
}

struct bl_shift bl_paired_shift(const double *differences, size_t count, double alpha)
{
    struct bl_shift shift = {NAN, {NAN, NAN}};
    double *sorted = count ? malloc(count * sizeof *sorted) : NULL;
    if (!sorted)
        return shift;
    bl_sort(memcpy(sorted, differences, count * sizeof *sorted), count);
    size_t total = count * (count + 1) / 2, rejected = rejected_sums(count, alpha);
    shift.estimate = (pairwise_mean(sorted, count, (total + 1) / 2) +
                      pairwise_mean(sorted, count, total / 2 + 1)) /
                     2;
    if (rejected)
        shift.interval = (struct bl_interval){pairwise_mean(sorted, count, rejected),
                                              pairwise_mean(sorted, count, total + 1 - rejected)};
    free(sorted);
    return shift;
}
