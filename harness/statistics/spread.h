/* How widely values scatter, and which of them lie far out. Outliers are counted, never removed. */
#ifndef HARNESS_STATISTICS_SPREAD_H
#define HARNESS_STATISTICS_SPREAD_H

#include <stdbool.h>
#include <stddef.h>

struct bl_spread {
    double q1, q3;                /* the 25th and 75th percentiles, by nearest rank */
    double iqr;                   /* q3 - q1 */
    double low_fence, high_fence; /* Tukey's: 1.5 IQR beyond each quartile */
    size_t outlier_count;
};

/* With no values, the figures are NAN and the count is 0. */
struct bl_spread bl_spread_of(const double *values, size_t count);

/* A value exactly on a fence is not an outlier. */
bool bl_is_outlier(const struct bl_spread *spread, double value);

#endif
