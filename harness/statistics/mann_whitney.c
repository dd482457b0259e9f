#include "harness/statistics/mann_whitney.h"

#include "harness/statistics/ranks.h"
#include "harness/support.h"

#include <math.h>
#include <stdbool.h>

enum {
    SIDE_A,
    SIDE_B
};

static double exact_p(const struct bl_rank *ranks, size_t count, size_t a_count)
{
    /* Row k, column s: the ways to pick k of the ranks seen so far so that they add up to s. */
    size_t width = count * (count + 1) + 1;
    BL_TEMPORARY double *ways = bl_allocate((a_count + 1) * width, sizeof *ways);
    ways[0] = 1;
    /* The ranks rise, so k of them add up to at least the first k and at most the latest k. */
    BL_TEMPORARY size_t *first_sum = bl_allocate(count + 1, sizeof *first_sum);
    for (size_t i = 0; i < count; i++) {
        size_t rank = ranks[i].doubled, still_to_come = count - i - 1;
        first_sum[i + 1] = first_sum[i] + rank;
        for (size_t k = i < a_count ? i + 1 : a_count; k > 0 && k + still_to_come >= a_count; k--)
            for (size_t sum = first_sum[k - 1]; sum <= first_sum[i] - first_sum[i + 1 - k]; sum++)
                ways[k * width + sum + rank] += ways[(k - 1) * width + sum];
    }
    return bl_exact_p(ways + a_count * width, width, bl_rank_sum(ranks, count, SIDE_A));
}

static double normal_p(double u, size_t a_count, size_t b_count, double ties)
{
    double pairs = (double)a_count * (double)b_count, count = (double)(a_count + b_count);
    return bl_normal_p(u - pairs / 2, pairs / 12 * (count + 1 - ties / (count * (count - 1))));
}

static struct bl_u_test test(const double *a, size_t a_count, const double *b, size_t b_count,
                             bool exact)
{
    size_t count = a_count + b_count;
    if (a_count == 0 || b_count == 0)
        return (struct bl_u_test){NAN, NAN};
    BL_TEMPORARY struct bl_rank *ranks = bl_allocate(count, sizeof *ranks);
    for (size_t i = 0; i < a_count; i++)
        ranks[i] = (struct bl_rank){.value = a[i], .group = SIDE_A};
    for (size_t i = 0; i < b_count; i++)
        ranks[a_count + i] = (struct bl_rank){.value = b[i], .group = SIDE_B};
    double ties = bl_rank_all(ranks, count);
    double u = (double)(bl_rank_sum(ranks, count, SIDE_A) - a_count * (a_count + 1)) / 2;
    double p = exact ? exact_p(ranks, count, a_count) : normal_p(u, a_count, b_count, ties);
    return (struct bl_u_test){u, p};
}

static bool small_enough(size_t a_count, size_t b_count)
{
    return a_count <= BL_EXACT_LIMIT && b_count <= BL_EXACT_LIMIT;
}

struct bl_u_test bl_mann_whitney(const double *a, size_t a_count, const double *b, size_t b_count)
{
    return test(a, a_count, b, b_count, small_enough(a_count, b_count));
}

struct bl_u_test bl_mann_whitney_normal(const double *a, size_t a_count, const double *b,
                                        size_t b_count)
{
    return test(a, a_count, b, b_count, false);
}

double bl_mann_whitney_least_p(size_t a_count, size_t b_count)
{
    if (!small_enough(a_count, b_count))
        return normal_p(0, a_count, b_count, 0);
    double deals = 1;
    for (size_t i = 1; i <= a_count; i++)
        deals = deals * (double)(b_count + i) / (double)i;
    return fmin(1, 2 / deals);
}

/* How many values of U, from 0 up, the test rejects when no two values tie. */
static size_t rejected_counts(size_t a, size_t b, double alpha)
{
    double pairs = (double)a * (double)b;
    if (!small_enough(a, b))
        return bl_normal_rejected(pairs / 2, pairs * (double)(a + b + 1) / 12, alpha);
    /* The ways to get each U are the coefficients of the product, for i from 1 to a, of
     * (1 - q^(b + i)) / (1 - q^i). */
    double ways[BL_EXACT_LIMIT * BL_EXACT_LIMIT + 1] = {1};
    for (size_t i = 1; i <= a; i++) {
        for (size_t u = a * b; u >= b + i; u--)
            ways[u] -= ways[u - b - i];
        for (size_t u = i; u <= a * b; u++)
            ways[u] += ways[u - i];
    }
    return bl_exact_rejected(ways, a * b + 1, alpha);
}

struct sides {
    const double *a, *b;
    size_t a_count, b_count;
};

/* Of the ratios a[i] / b[j] of all pairs. */
static size_t ratios_up_to(const void *context, double limit)
{
    const struct sides *sides = context;
    size_t ratios = 0;
    for (size_t i = 0, j = 0; j < sides->b_count; j++) {
        while (i < sides->a_count && sides->a[i] / sides->b[j] <= limit)
            i++;
        ratios += i;
    }
    return ratios;
}

struct bl_interval bl_mann_whitney_ratios(const double *a, size_t a_count, const double *b,
                                          size_t b_count, double alpha)
{
    const struct sides sides = {a, b, a_count, b_count};
    size_t rejected = rejected_counts(a_count, b_count, alpha), pairs = a_count * b_count;
    double least = a[0] / b[b_count - 1], greatest = a[a_count - 1] / b[0];
    if (rejected == 0)
        return (struct bl_interval){NAN, NAN};
    return (struct bl_interval){
        bl_ranked_pair(ratios_up_to, &sides, least, greatest, rejected),
        bl_ranked_pair(ratios_up_to, &sides, least, greatest, pairs + 1 - rejected)};
}
