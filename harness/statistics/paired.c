#include "harness/statistics/paired.h"

#include "harness/statistics/ranks.h"
#include "harness/statistics/summary.h"
#include "harness/support.h"

#include <math.h>
#include <stdlib.h>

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
    BL_TEMPORARY struct bl_rank *ranks = bl_allocate(count, sizeof *ranks);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (differences[i] != 0)
            ranks[kept++] = (struct bl_rank){.value = fabs(differences[i]),
                                             .group = differences[i] > 0 ? POSITIVE : NEGATIVE};
    double ties = bl_rank_all(ranks, kept);
    double distance = (double)bl_rank_sum(ranks, kept, POSITIVE) / 2 - mean_sum(kept);
    return kept <= EXACT_PAIRS ? exact_p(ranks, kept)
                               : bl_normal_p(distance, variance_of_sum(kept) - ties / 48);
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

struct sorted {
    double *values;
    size_t count;
};

/* Of the means of all pairs, in which a value may pair with itself. */
static size_t means_up_to(const void *context, double limit)
{
    const struct sorted *sorted = context;
    size_t means = 0;
    for (size_t i = 0, end = sorted->count; i < end; i++) {
        while (end > i && (sorted->values[i] + sorted->values[end - 1]) / 2 > limit)
            end--;
        means += end - i;
    }
    return means;
}

static double mean_at(const struct sorted *sorted, size_t rank)
{
    return bl_ranked_pair(means_up_to, sorted, sorted->values[0], sorted->values[sorted->count - 1],
                          rank);
}

struct bl_shift bl_paired_shift(const double *differences, size_t count, double alpha)
{
    struct sorted sorted = {bl_sorted_copy(differences, count), count};
    size_t total = count * (count + 1) / 2, rejected = rejected_sums(count, alpha);
    struct bl_shift shift = {.interval = {NAN, NAN}};
    shift.estimate = (mean_at(&sorted, (total + 1) / 2) + mean_at(&sorted, total / 2 + 1)) / 2;
    if (rejected > 0)
        shift.interval = (struct bl_interval){mean_at(&sorted, rejected),
                                              mean_at(&sorted, total + 1 - rejected)};
    free(sorted.values);
    return shift;
}
