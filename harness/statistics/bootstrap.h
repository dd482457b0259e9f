/* 95% percentile bootstrap intervals. The values must be independent of each other, so give one
 * for each process, not one for each sample. Both ends are NAN if there are no values. */
#ifndef HARNESS_STATISTICS_BOOTSTRAP_H
#define HARNESS_STATISTICS_BOOTSTRAP_H

#include "harness/statistics/random.h"

enum {
    BL_RESAMPLES = 2000 /* enough to put 50 resamples in each tail */
};

struct bl_interval {
    double low, high;
};

/* For the median. Each resample draws count values with replacement. */
struct bl_interval bl_bootstrap_median(const double *values, size_t count, size_t resamples,
                                       struct bl_random *random);

/* The 2.5th and 97.5th percentiles of the estimates, by nearest rank. Sorts them. */
struct bl_interval bl_middle_95(double *estimates, size_t count);

#endif
