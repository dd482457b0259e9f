/* Wilcoxon's signed-rank test, for values taken in pairs, and the estimate that goes with it.
 * Pass one difference for each pair. For times, log(a / b) makes the estimate a ratio. */
#ifndef HARNESS_STATISTICS_PAIRED_H
#define HARNESS_STATISTICS_PAIRED_H

#include "harness/statistics/bootstrap.h"

/* Two-sided, against differences that are symmetric about 0. Zeros are set aside. Exact, with
 * ties, for up to 50 others, and otherwise normal with corrections for ties and continuity. It is
 * 1 if no difference is left. */
double bl_signed_rank_p(const double *differences, size_t count);

/* The p of this many untied differences that all have one sign: the best they can hope for. */
double bl_signed_rank_least_p(size_t count);

struct bl_shift {
    double estimate;             /* Hodges and Lehmann's: the median of all pairwise means */
    struct bl_interval interval; /* the shifts that the test would not reject at alpha */
};

/* There is at least one difference. Too few give an interval whose ends are NAN: at 5% it takes 6.
 */
struct bl_shift bl_paired_shift(const double *differences, size_t count, double alpha);

#endif
