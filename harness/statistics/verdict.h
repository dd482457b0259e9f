/* From two sets of times to "faster", "slower" or "not shown". Make every comparison of a family
 * first, then decide them together, because each one's verdict depends on how many there are. */
#ifndef HARNESS_STATISTICS_VERDICT_H
#define HARNESS_STATISTICS_VERDICT_H

#include "harness/statistics/bootstrap.h"

#include <stdbool.h>

#define BL_ALPHA 0.05
#define BL_MIN_EFFECT_PERCENT 2.0
/* Between the log ratios of the totals and of the medians. No wider gap is taken for noise. */
#define BL_GLARING_GAP 0.25

enum bl_verdict {
    BL_NOT_SHOWN,
    BL_FASTER,
    BL_SLOWER
};

struct bl_comparison {
    double ratio;                /* old time / new time: above 1, the new one is faster */
    struct bl_interval interval; /* 95%, for this ratio alone; NAN if there are too few values */
    double p_value;
    double least_p; /* the best that so few values could give */
    /* bl_decide fills in the rest. */
    double p_adjusted;
    enum bl_verdict verdict;
    bool too_few; /* no difference, however large, could have earned a verdict */
};

/* For times above 0, where old[i] and new[i] come from the same round. */
struct bl_comparison bl_compare_paired(const double *old, const double *new, size_t rounds);

/* For times above 0 that were recorded separately. The same values give the same result. */
struct bl_comparison bl_compare_unpaired(const double *old, size_t old_count, const double *new,
                                         size_t new_count);

/* The verdict that a ratio would earn if it were known exactly. */
enum bl_verdict bl_direction(double ratio, double min_effect_percent);

/* A verdict needs a Holm-adjusted p under BL_ALPHA, and the longer time to exceed the shorter by
 * at least the minimum effect. */
void bl_decide(struct bl_comparison *family, size_t count, double min_effect_percent);

/* "faster", "slower" or "not_shown". */
const char *bl_verdict_id(enum bl_verdict verdict);

/* Accepts "2", "0.5" and "2%". */
bool bl_parse_percent(const char *string, double *percent);

#endif
