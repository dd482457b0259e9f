/* What the rank tests share. Tied values get the mean of their ranks, which may end in a half, so
 * ranks are kept doubled and stay whole. */
#ifndef HARNESS_STATISTICS_RANKS_H
#define HARNESS_STATISTICS_RANKS_H

#include <stddef.h>

struct bl_rank {
    double value;
    int group;      /* the caller's label, which travels with the value */
    size_t doubled; /* twice the rank; the smallest value, if untied, has 2 */
};

/* Sorts by value and fills in the ranks. Returns the sum of t^3 - t over each run of t ties. */
double bl_rank_all(struct bl_rank *ranks, size_t count);

/* The doubled ranks of one group, added up. */
size_t bl_rank_sum(const struct bl_rank *ranks, size_t count, int group);

/* Twice the smaller tail at observed, at most 1, where ways[s] counts the ways to get sum s. */
double bl_exact_p(const double *ways, size_t length, size_t observed);

/* Two-sided, with the continuity correction, for a statistic this far from its mean. */
double bl_normal_p(double distance, double variance);

/* How many of a statistic's values, from 0 up, each of those two tests rejects at alpha. */
size_t bl_exact_rejected(const double *ways, size_t length, double alpha);
size_t bl_normal_rejected(double mean, double variance, double alpha);

/* The figure that has this rank, from 1, among those of all pairs of values. There are too many to
 * list, so it halves the range from the least to the greatest until only that figure is left. */
double bl_ranked_pair(size_t (*count_up_to)(const void *values, double limit), const void *values,
                      double least, double greatest, size_t rank);

#endif
