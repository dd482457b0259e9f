/* Summaries of a set of values. Each leaves the values as they are, and gives NAN if there are
 * none. */
#ifndef HARNESS_STATISTICS_SUMMARY_H
#define HARNESS_STATISTICS_SUMMARY_H

#include <stddef.h>

/* The middle value, or the mean of the two middle values. */
double bl_median(const double *values, size_t count);

/* The smallest value that at least percent of the values do not exceed (nearest rank). */
double bl_percentile(const double *values, size_t count, unsigned percent);

double bl_mean(const double *values, size_t count);

/* The average for ratios: 2 and 1/2 give 1. The values are above 0. */
double bl_geometric_mean(const double *values, size_t count);

/* Sorts in place, smallest first. */
void bl_sort(double *values, size_t count);

/* The caller frees it. */
double *bl_sorted_copy(const double *values, size_t count);

#endif
