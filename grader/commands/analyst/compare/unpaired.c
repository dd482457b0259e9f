#include "grader/commands/analyst/compare/unpaired.h"

#include "grader/base/memory.h"
#include "harness/statistics/mann_whitney.h"
#include "harness/statistics/summary.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    FREEDOM_LIMIT = 1000, /* beyond it, Student's distribution is the normal one for our purpose */
    BISECTIONS = 64,
};

static const double normal_975 = 1.959963984540054;

/* How many values of U, from 0 up, the test rejects when no two times tie. */
static size_t rejected_counts(size_t a, size_t b)
{
    if (a > BL_EXACT_LIMIT || b > BL_EXACT_LIMIT) {
        double pairs = (double)a * (double)b;
        double limit = pairs / 2 - 0.5 - normal_975 * sqrt(pairs * (double)(a + b + 1) / 12);
        return limit > 0 ? (size_t)ceil(limit) : 0;
    }
    /* The ways to get each U are the coefficients of the product, for i from 1 to a, of
     * (1 - q^(b + i)) / (1 - q^i). */
    double ways[BL_EXACT_LIMIT * BL_EXACT_LIMIT + 1] = {1}, deals = 1, tail = 0;
    for (size_t i = 1; i <= a; i++) {
        for (size_t u = a * b; u >= b + i; u--)
            ways[u] -= ways[u - b - i];
        for (size_t u = i; u <= a * b; u++)
            ways[u] += ways[u - i];
        deals = deals * (double)(b + i) / (double)i;
    }
    size_t rejected = 0;
    while (2 * (tail += ways[rejected]) / deals < BL_ALPHA)
        rejected++;
    return rejected;
}

/* Both are sorted, so one pass counts the pairs whose ratio old / new is at most the limit. */
static size_t pairs_up_to(struct times old, struct times new, double limit)
{
    size_t pairs = 0;
    for (size_t i = 0, j = 0; j < new.count; j++) {
        while (i < old.count && old.ns[i] / new.ns[j] <= limit)
            i++;
        pairs += i;
    }
    return pairs;
}

/* The ratio at a rank, from 1, among those of all pairs. They are too many to list, so this bisects
 * over the bit patterns of positive doubles, which are in the same order as their values. */
static double ratio_at(struct times old, struct times new, size_t rank)
{
    union {
        uint64_t bits;
        double value;
    } low = {.value = old.ns[0] / new.ns[new.count - 1]},
      high = {.value = old.ns[old.count - 1] / new.ns[0]}, middle;
    while (low.bits < high.bits) {
        middle.bits = low.bits + (high.bits - low.bits) / 2;
        if (pairs_up_to(old, new, middle.value) >= rank)
            high = middle;
        else
            low.bits = middle.bits + 1;
    }
    return low.value;
}

static double *sorted_copy(struct times times)
{
    double *copy = memory_new(times.count, sizeof *copy);
    memcpy(copy, times.ns, times.count * sizeof *copy);
    bl_sort(copy, times.count);
    return copy;
}

static double median_of_sorted(struct times times)
{
    return (times.ns[(times.count - 1) / 2] + times.ns[times.count / 2]) / 2;
}

static struct unpaired rank_test(struct times old, struct times new, double ratio)
{
    struct bl_u_test test = bl_mann_whitney(old.ns, old.count, new.ns, new.count);
    if (isnan(test.p))
        memory_exhausted();
    return (struct unpaired){
        .comparison = {.ratio = ratio,
                       .interval = {NAN, NAN},
                       .p_value = test.p,
                       .least_p = bl_mann_whitney_least_p(old.count, new.count)},
        .pairs_won = test.u / ((double)old.count * (double)new.count),
    };
}

struct unpaired unpaired_by_ranks(struct times old, struct times new)
{
    double *old_sorted = sorted_copy(old), *new_sorted = sorted_copy(new);
    old.ns = old_sorted;
    new.ns = new_sorted;
    double ratio = median_of_sorted(old) / median_of_sorted(new);
    struct unpaired result = rank_test(old, new, ratio);
    result.centre_ns[0] = median_of_sorted(old);
    result.centre_ns[1] = median_of_sorted(new);
    size_t rejected = rejected_counts(old.count, new.count);
    if (rejected > 0)
        result.comparison.interval = (struct bl_interval){
            fmin(ratio, ratio_at(old, new, rejected)),
            fmax(ratio, ratio_at(old, new, old.count * new.count + 1 - rejected))};
    free(old_sorted);
    free(new_sorted);
    return result;
}

/* The chance that Student's t lies further from 0 than this. With whole degrees of freedom, the
 * integral is a finite series in the cosine of an angle. */
static double student_p(double t, unsigned freedom)
{
    double angle = atan(fabs(t) / sqrt(freedom)), cosine = cos(angle), sum = 0;
    double term = freedom % 2 ? cosine : 1;
    for (unsigned power = freedom % 2; power + 2 <= freedom; power += 2) {
        sum += term;
        term *= cosine * cosine * (power + 1) / (power + 2);
    }
    return fmax(0, 1 - (freedom % 2 ? (angle + sin(angle) * sum) * M_2_PI : sin(angle) * sum));
}

static double student_975(unsigned freedom)
{
    double low = 1, high = 13;
    for (int i = 0; i < BISECTIONS; i++)
        *(student_p((low + high) / 2, freedom) < BL_ALPHA ? &high : &low) = (low + high) / 2;
    return high;
}

/* The variance of the mean's logarithm. */
static double relative_variance(struct times times, double mean)
{
    double squares = 0;
    for (size_t i = 0; i < times.count; i++)
        squares += (times.ns[i] / mean - 1) * (times.ns[i] / mean - 1);
    return squares / (double)(times.count - 1) / (double)times.count;
}

struct unpaired unpaired_by_means(struct times old, struct times new)
{
    double old_mean = bl_mean(old.ns, old.count), new_mean = bl_mean(new.ns, new.count);
    struct unpaired result = rank_test(old, new, old_mean / new_mean);
    result.centre_ns[0] = old_mean;
    result.centre_ns[1] = new_mean;
    struct bl_comparison *comparison = &result.comparison;
    if (old.count < 2 || new.count < 2)
        comparison->least_p = 1;
    comparison->p_value = 1;
    if (comparison->least_p >= BL_ALPHA)
        return result;
    double a = relative_variance(old, old_mean), b = relative_variance(new, new_mean);
    double welch =
        (a + b) * (a + b) / (a * a / (double)(old.count - 1) + b * b / (double)(new.count - 1));
    unsigned freedom = (unsigned)fmax(1, fmin(welch + 1e-9, FREEDOM_LIMIT));
    double error = sqrt(a + b), margin = exp(student_975(freedom) * error);
    /* However alike the values are, so few of them cannot say more than a permutation could. */
    if (comparison->ratio != 1)
        comparison->p_value =
            fmax(comparison->least_p, student_p(log(comparison->ratio) / error, freedom));
    comparison->interval =
        (struct bl_interval){comparison->ratio / margin, comparison->ratio * margin};
    return result;
}
