#include "harness/statistics/bootstrap.h"

#include "harness/statistics/summary.h"
#include "harness/support.h"

#include <math.h>
#include <string.h>

/* The value at an index of a resample, given how often each sorted value was drawn. */
static double drawn_at(const double *sorted, const size_t *draws, size_t index)
{
    size_t i = 0;
    for (size_t seen = draws[0]; seen <= index; seen += draws[i])
        i++;
    return sorted[i];
}

struct bl_interval bl_middle_95(double *estimates, size_t count)
{
    if (!count)
        return (struct bl_interval){NAN, NAN};
    bl_sort(estimates, count);
    return (struct bl_interval){estimates[(25 * count + 999) / 1000 - 1],
                                estimates[(975 * count + 999) / 1000 - 1]};
}

/* Counting the draws from sorted values saves sorting every resample. */
struct bl_interval bl_bootstrap_median(const double *values, size_t count, size_t resamples,
                                       struct bl_random *random)
{
    if (count == 0)
        return (struct bl_interval){NAN, NAN};
    BL_TEMPORARY double *sorted = bl_sorted_copy(values, count);
    BL_TEMPORARY double *medians = bl_allocate(resamples, sizeof *medians);
    BL_TEMPORARY size_t *draws = bl_allocate(count, sizeof *draws);
    for (size_t r = 0; r < resamples; r++) {
        memset(draws, 0, count * sizeof *draws);
        for (size_t i = 0; i < count; i++)
            draws[bl_random_below(random, count)]++;
        medians[r] =
            (drawn_at(sorted, draws, (count - 1) / 2) + drawn_at(sorted, draws, count / 2)) / 2;
    }
    return bl_middle_95(medians, resamples);
}
