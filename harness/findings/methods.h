/* The tests behind a comparison. Each comes with the interval that belongs to it: the ratios that
 * the same test would not reject. So an interval leaves out 1 just when its test finds a change. */
#ifndef HARNESS_FINDINGS_METHODS_H
#define HARNESS_FINDINGS_METHODS_H

#include "harness/findings/report.h"

/* Sets a row's ratios, its p_value, and its interval and total_margin at alpha, by the test that
 * suits its data. It may be called again with another alpha. */
void bl_test(struct bl_comparison *row, enum bl_statistic statistic, double alpha);

/* Widens an interval to hold a ratio. One whose ends are NAN stays as it is. */
void bl_stretch(struct bl_interval *interval, double ratio);

/* The ratio of the p95s, or 1 if no difference is shown. */
double bl_tail_ratio(const struct bl_comparison *row);

/* The fewest runs on each side with which a test could reject anything at alpha. */
size_t bl_runs_needed(bool paired, double alpha);

#endif
