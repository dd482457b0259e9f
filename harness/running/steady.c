#include "harness/running/steady.h"

#include "harness/statistics/summary.h"

#include <math.h>

bool bl_is_steady(const struct bl_steady_rule *rule, const double *values, size_t count)
{
    if (count < rule->window * rule->windows)
        return false;
    double smallest = INFINITY, largest = -INFINITY;
    for (size_t back = 1; back <= rule->windows; back++) {
        double median = bl_median(values + count - back * rule->window, rule->window);
        smallest = fmin(smallest, median);
        largest = fmax(largest, median);
    }
    return largest - smallest <= smallest * rule->tolerance;
}

size_t bl_settles_after(const struct bl_steady_rule *rule, const double *values, size_t count)
{
    for (size_t seen = rule->window; seen <= count; seen += rule->window)
        if (bl_is_steady(rule, values, seen))
            return seen;
    return 0;
}
