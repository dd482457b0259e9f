/* The two rank tests, of mann_whitney.h and paired.h. Both rank two sets of values together and ask
 * whether the ranks of one add up to more or less than chance would give. Tied values get the mean
 * of their ranks, which may end in a half, so ranks are kept doubled and stay whole. */
#include "harness/statistics/mann_whitney.h"
#include "harness/statistics/paired.h"
#include "harness/statistics/summary.h"
#include "harness/support.h"

#include <math.h>
#include <stdbool.h>

enum {
    EXACT_COUNT = 2 * BL_EXACT_LIMIT, /* the most values in an exact test of either kind */
    SUM_LIMIT = EXACT_COUNT * (EXACT_COUNT + 1) + 1,
};

struct sides {
    const double *a, *b;
    size_t a_count, b_count;
};

struct ranking {
    size_t
        doubled[EXACT_COUNT]; /* the lowest ranks, rising; the smallest value, if untied, has 2 */
    size_t a_sum;             /* of the doubled ranks of all of a's values */
    double ties;              /* the sum of t^3 - t over each run of t ties */
};

static struct ranking rank_together(struct sides sides)
{
    BL_TEMPORARY double *a = bl_sorted_copy(sides.a, sides.a_count);
    BL_TEMPORARY double *b = bl_sorted_copy(sides.b, sides.b_count);
    struct ranking ranking = {0};
    for (size_t i = 0, j = 0; i < sides.a_count || j < sides.b_count;) {
        size_t first = i + j, a_first = i;
        double least =
            fmin(i < sides.a_count ? a[i] : INFINITY, j < sides.b_count ? b[j] : INFINITY);
        while (i < sides.a_count && !isgreater(a[i], least))
            i++;
        while (j < sides.b_count && !isgreater(b[j], least))
            j++;
        size_t end = i + j, doubled = first + 1 + end;
        for (size_t place = first; place < end && place < EXACT_COUNT; place++)
            ranking.doubled[place] = doubled;
        ranking.a_sum += (i - a_first) * doubled;
        double tied = (double)(end - first);
        ranking.ties += tied * tied * tied - tied;
    }
    return ranking;
}

/* Twice the smaller tail at observed, at most 1, where ways[s] counts the ways to get sum s. */
static double exact_p(const double *ways, size_t length, size_t observed)
{
    double below = 0, above = 0;
    for (size_t sum = 0; sum < length; sum++) {
        below += sum < observed ? ways[sum] : 0;
        above += sum > observed ? ways[sum] : 0;
    }
    return fmin(1, 2 * (fmin(below, above) + ways[observed]) / (below + ways[observed] + above));
}

/* Two-sided, with the continuity correction, for a statistic this far from its mean. */
static double normal_p(double distance, double variance)
{
    double corrected = fabs(distance) - 0.5;
    return corrected > 0 && variance > 0 ? erfc(corrected / sqrt(2 * variance)) : 1;
}

/* How many of a statistic's values, from 0 up, each of those two tests rejects at alpha. */
static size_t exact_rejected(const double *ways, size_t length, double alpha)
{
    double all = 0;
    for (size_t sum = 0; sum < length; sum++)
        all += ways[sum];
    size_t rejected = 0;
    for (double tail = ways[0]; tail < all * alpha / 2; tail += ways[rejected])
        rejected++;
    return rejected;
}

static size_t normal_rejected(double mean, double variance, double alpha)
{
    size_t rejected = 0, kept = (size_t)mean;
    while (rejected < kept) {
        size_t middle = (rejected + kept) / 2;
        if (normal_p(mean - (double)middle, variance) < alpha)
            rejected = middle + 1;
        else
            kept = middle;
    }
    return rejected;
}

/* The figure that has this rank, from 1, among those of all pairs of values. There are too many to
 * list, so it halves the range from the least to the greatest until only that figure is left. */
static double ranked_pair(size_t (*count_up_to)(struct sides sides, double limit),
                          struct sides sides, double least, double greatest, size_t rank)
{
    double too_low = nextafter(least, -INFINITY), enough = greatest;
    for (;;) {
        double middle = (too_low + enough) / 2;
        if (!(too_low < middle && middle < enough))
            return enough;
        if (count_up_to(sides, middle) >= rank)
            enough = middle;
        else
            too_low = middle;
    }
}

/* Mann and Whitney's test. */

static double exact_u_p(const struct ranking *ranking, size_t count, size_t a_count)
{
    /* Row k, column s: the ways to pick k of the ranks seen so far so that they add up to s. */
    size_t width = count * (count + 1) + 1;
    BL_TEMPORARY double *ways = bl_allocate((a_count + 1) * width, sizeof *ways);
    ways[0] = 1;
    /* The ranks rise, so k of them add up to at least the first k and at most the latest k. */
    size_t first_sum[EXACT_COUNT + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        size_t rank = ranking->doubled[i], still_to_come = count - i - 1;
        first_sum[i + 1] = first_sum[i] + rank;
        for (size_t k = i < a_count ? i + 1 : a_count; k > 0 && k + still_to_come >= a_count; k--)
            for (size_t sum = first_sum[k - 1]; sum <= first_sum[i] - first_sum[i + 1 - k]; sum++)
                ways[k * width + sum + rank] += ways[(k - 1) * width + sum];
    }
    return exact_p(ways + a_count * width, width, ranking->a_sum);
}

static double normal_u_p(double u, size_t a_count, size_t b_count, double ties)
{
    double pairs = (double)a_count * (double)b_count, count = (double)(a_count + b_count);
    return normal_p(u - pairs / 2, pairs / 12 * (count + 1 - ties / (count * (count - 1))));
}

static struct bl_u_test u_test(struct sides sides, bool exact)
{
    size_t a_count = sides.a_count, b_count = sides.b_count;
    if (a_count == 0 || b_count == 0)
        return (struct bl_u_test){NAN, NAN};
    struct ranking ranking = rank_together(sides);
    double u = (double)(ranking.a_sum - a_count * (a_count + 1)) / 2;
    return (struct bl_u_test){u, exact ? exact_u_p(&ranking, a_count + b_count, a_count)
                                       : normal_u_p(u, a_count, b_count, ranking.ties)};
}

static bool small_enough(size_t a_count, size_t b_count)
{
    return a_count <= BL_EXACT_LIMIT && b_count <= BL_EXACT_LIMIT;
}

struct bl_u_test bl_mann_whitney(const double *a, size_t a_count, const double *b, size_t b_count)
{
    return u_test((struct sides){a, b, a_count, b_count}, small_enough(a_count, b_count));
}

struct bl_u_test bl_mann_whitney_normal(const double *a, size_t a_count, const double *b,
                                        size_t b_count)
{
    return u_test((struct sides){a, b, a_count, b_count}, false);
}

double bl_mann_whitney_least_p(size_t a_count, size_t b_count)
{
    if (!small_enough(a_count, b_count))
        return normal_u_p(0, a_count, b_count, 0);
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
        return normal_rejected(pairs / 2, pairs * (double)(a + b + 1) / 12, alpha);
    /* The ways to get each U are the coefficients of the product, for i from 1 to a, of
     * (1 - q^(b + i)) / (1 - q^i). */
    double ways[BL_EXACT_LIMIT * BL_EXACT_LIMIT + 1] = {1};
    for (size_t i = 1; i <= a; i++) {
        for (size_t u = a * b; u >= b + i; u--)
            ways[u] -= ways[u - b - i];
        for (size_t u = i; u <= a * b; u++)
            ways[u] += ways[u - i];
    }
    return exact_rejected(ways, a * b + 1, alpha);
}

/* Of the ratios a[i] / b[j] of all pairs. */
static size_t ratios_up_to(struct sides sides, double limit)
{
    size_t ratios = 0;
    for (size_t i = 0, j = 0; j < sides.b_count; j++) {
        while (i < sides.a_count && sides.a[i] / sides.b[j] <= limit)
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
        ranked_pair(ratios_up_to, sides, least, greatest, rejected),
        ranked_pair(ratios_up_to, sides, least, greatest, pairs + 1 - rejected)};
}

/* Wilcoxon's signed-rank test. */

/* Updates the ways to reach each sum, given one more rank that may be counted or not. */
static void add_rank(double ways[SUM_LIMIT], size_t rank)
{
    for (size_t sum = SUM_LIMIT; sum-- > rank;)
        ways[sum] += ways[sum - rank];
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
    BL_TEMPORARY double *gains = bl_allocate(count, sizeof *gains);
    BL_TEMPORARY double *losses = bl_allocate(count, sizeof *losses);
    struct sides sides = {.a = gains, .b = losses};
    for (size_t i = 0; i < count; i++) {
        if (differences[i] > 0)
            gains[sides.a_count++] = differences[i];
        else if (differences[i] != 0)
            losses[sides.b_count++] = -differences[i];
    }
    struct ranking ranking = rank_together(sides);
    size_t kept = sides.a_count + sides.b_count;
    if (kept > EXACT_COUNT)
        return normal_p((double)ranking.a_sum / 2 - mean_sum(kept),
                        variance_of_sum(kept) - ranking.ties / 48);
    double ways[SUM_LIMIT] = {1};
    for (size_t i = 0; i < kept; i++)
        add_rank(ways, ranking.doubled[i]);
    return exact_p(ways, SUM_LIMIT, ranking.a_sum);
}

double bl_signed_rank_least_p(size_t count)
{
    if (count > EXACT_COUNT)
        return normal_p(mean_sum(count), variance_of_sum(count));
    return fmin(1, ldexp(2, -(int)count));
}

/* How many of the lowest rank sums, from 0 up, the test rejects at this level. */
static size_t rejected_sums(size_t count, double alpha)
{
    if (count > EXACT_COUNT)
        return normal_rejected(mean_sum(count), variance_of_sum(count), alpha);
    double ways[SUM_LIMIT] = {1};
    for (size_t rank = 1; rank <= count; rank++)
        add_rank(ways, rank);
    return exact_rejected(ways, SUM_LIMIT, alpha);
}

/* Of the means of all pairs of a's sorted values, in which a value may pair with itself. */
static size_t means_up_to(struct sides sides, double limit)
{
    size_t means = 0;
    for (size_t i = 0, end = sides.a_count; i < end; i++) {
        while (end > i && (sides.a[i] + sides.a[end - 1]) / 2 > limit)
            end--;
        means += end - i;
    }
    return means;
}

static double mean_at(const double *sorted, size_t count, size_t rank)
{
    const struct sides sides = {.a = sorted, .a_count = count};
    return ranked_pair(means_up_to, sides, sorted[0], sorted[count - 1], rank);
}

struct bl_shift bl_paired_shift(const double *differences, size_t count, double alpha)
{
    BL_TEMPORARY double *sorted = bl_sorted_copy(differences, count);
    size_t total = count * (count + 1) / 2, rejected = rejected_sums(count, alpha);
    struct bl_shift shift = {.interval = {NAN, NAN}};
    shift.estimate =
        (mean_at(sorted, count, (total + 1) / 2) + mean_at(sorted, count, total / 2 + 1)) / 2;
    if (rejected > 0)
        shift.interval = (struct bl_interval){mean_at(sorted, count, rejected),
                                              mean_at(sorted, count, total + 1 - rejected)};
    return shift;
}
