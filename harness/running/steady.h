/* The rule for a steady state: the medians of the latest few windows of samples agree. One flat
 * window proves nothing, since a program can rest on a plateau before it speeds up again. */
#ifndef HARNESS_RUNNING_STEADY_H
#define HARNESS_RUNNING_STEADY_H

#include <stdbool.h>
#include <stddef.h>

struct bl_steady_rule {
    size_t window;    /* samples in a window, at least 1 */
    size_t windows;   /* how many windows in a row must agree, at least 1 */
    double tolerance; /* 0.05: the largest median is at most 5% above the smallest */
};

/* Whether the last window * windows values meet the rule. False if there are fewer. */
bool bl_is_steady(const struct bl_steady_rule *rule, const double *values, size_t count);

/* Asks after each whole window, and returns how many values it took to meet the rule, or 0 if the
 * series never settled. */
size_t bl_settles_after(const struct bl_steady_rule *rule, const double *values, size_t count);

#endif
