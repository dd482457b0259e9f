#include "harness/statistics/bootstrap.h"

#include "harness/statistics/summary.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The value at an index of a resample, given how often each sorted value was drawn. */
static double drawn_at(const double *sorted, const size_t *draws, size_t index)
{
    size_t i = 0;
    for (size_t seen = draws[0]; seen <= index; seen += draws[i])
        i++;
    return sorted[i];
}

/* A new array of medians. Counting draws from sorted values saves sorting every resample. */
static double *resampled_medians(const double *values, size_t count, size_t resamples,
                                 struct bl_random *random)
{
    if (!count || !resamples)
        return NULL;
    double *sorted = calloc(count, sizeof *sorted);
    size_t *draws = calloc(count, sizeof *draws);
    double *medians = sorted && draws ? calloc(resamples, sizeof *medians) : NULL;
    if (medians) {
        memcpy(sorted, values, count * sizeof *sorted);
        bl_sort(sorted, count);
    }
    for (size_t r = 0; medians && r < resamples; r++) {
        memset(draws, 0, count * sizeof *draws);
        for (size_t i = 0; i < count; i++)
            draws[bl_random_below(random, count)]++;
        medians[r] =
            (drawn_at(sorted, draws, (count - 1) / 2) + drawn_at(sorted, draws, count / 2)) / 2;
    }
    free(sorted);
    free(draws);
    return medians;
}

struct bl_interval bl_middle_95(double *estimates, size_t count)
{
    if (!count)
        return (struct bl_interval){NAN, NAN};
    bl_sort(estimates, count);
    return (struct bl_interval){estimates[(25 * count + 999) / 1000 - 1],
                                estimates[(975 * count + 999) / 1000 - 1]};
}

struct bl_interval bl_bootstrap_median(const double *values, size_t count, size_t resamples,
                                       struct bl_random *random)
{
    double *medians = resampled_medians(values, count, resamples, random);
    struct bl_interval interval = bl_middle_95(medians, medians ? resamples : 0);
    free(medians);
    return interval;
}
