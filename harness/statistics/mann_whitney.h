/* The Mann-Whitney test, for two sets of values that were not taken in pairs. Every p is
 * two-sided, and is 1 when all values are equal. Both figures are NAN if a side is empty. */
#ifndef HARNESS_STATISTICS_MANN_WHITNEY_H
#define HARNESS_STATISTICS_MANN_WHITNEY_H

#include "harness/statistics/bootstrap.h"

enum {
    BL_EXACT_LIMIT = 25
};

struct bl_u_test {
    double u; /* the pairs in which a's value is the larger; a tie counts a half */
    double p;
};

/* When neither side has more than BL_EXACT_LIMIT values, p is twice the smaller tail over every way
 * to deal out these values, ties included. Otherwise it is as below. */
struct bl_u_test bl_mann_whitney(const double *a, size_t a_count, const double *b, size_t b_count);

/* The normal approximation, with the corrections for ties and for continuity. */
struct bl_u_test bl_mann_whitney_normal(const double *a, size_t a_count, const double *b,
                                        size_t b_count);

/* The p of untied sides of these sizes that do not overlap at all: the best they can hope for. */
double bl_mann_whitney_least_p(size_t a_count, size_t b_count);

/* The factors between a and b that the test would not reject at alpha: Hodges and Lehmann's
 * interval. Both sides are sorted and above 0. With too few values its ends are NAN. */
struct bl_interval bl_mann_whitney_ratios(const double *a, size_t a_count, const double *b,
                                          size_t b_count, double alpha);

#endif
