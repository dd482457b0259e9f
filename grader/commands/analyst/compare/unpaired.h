/* The ratio of two sets of times that were recorded separately, with a test and an interval that
 * come from one method, so that the interval holds 1 just when the test finds nothing. */
#ifndef GRADER_COMMANDS_ANALYST_COMPARE_UNPAIRED_H
#define GRADER_COMMANDS_ANALYST_COMPARE_UNPAIRED_H

#include "harness/statistics/verdict.h"

struct unpaired {
    struct bl_comparison
        comparison;      /* not yet decided; no interval if values are too few for 95% */
    double centre_ns[2]; /* the old and the new figure that the ratio is of */
    double pairs_won; /* of all pairs of an old and a new time, the share in which new is shorter */
};

struct times {
    const double *ns; /* above 0 */
    size_t count;     /* at least 1 */
};

/* The ratio of the medians. The interval is every factor that Mann-Whitney's test does not reject,
 * widened if need be to hold that ratio. */
struct unpaired unpaired_by_ranks(struct times old, struct times new);

/* The ratio of the means, with Welch's test and interval for its logarithm. */
struct unpaired unpaired_by_means(struct times old, struct times new);

#endif
