/* The tests behind a comparison. Each comes with the interval that belongs to it: the ratios that
 * the same test would not reject. So an interval leaves out 1 just when its test finds a change. */
#ifndef HARNESS_FINDINGS_METHODS_H
#define HARNESS_FINDINGS_METHODS_H

#include "harness/findings/report.h"

struct bl_method {
    /* Sets the row's ratio and p_value. */
    void (*test)(struct bl_comparison *row);
    /* For a row that was tested. The ends are NAN if so few runs can reject nothing at alpha. */
    struct bl_interval (*interval)(const struct bl_comparison *row, double alpha);
};

/* The one that suits the row's data. Both of its sides have usable times. */
const struct bl_method *bl_method_for(const struct bl_comparison *row, enum bl_statistic statistic);

/* How far chance alone might move the logarithm of the ratio of the totals. */
double bl_total_margin(const struct bl_comparison *row, double alpha);

/* By how much the new side's p95 is shown to be faster: a ratio, which is 1 if nothing is shown. */
double bl_tail_ratio(const struct bl_comparison *row);

/* The fewest runs on each side with which the row's test could reject anything at alpha. */
size_t bl_runs_needed(bool paired, double alpha);

#endif
