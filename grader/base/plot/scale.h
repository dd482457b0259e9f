/* One axis: its range, its ticks, and where a value lies along it. Start a scale, include every
 * value, then widen or round it before asking for fractions. */
#ifndef GRADER_BASE_PLOT_SCALE_H
#define GRADER_BASE_PLOT_SCALE_H

#include "grader/base/plot/plot.h"
#include "grader/base/units.h"

enum {
    SCALE_TICK_LIMIT = 12,
};

struct scale {
    const struct plot_axis *axis;
    double min, max;
    double ticks[SCALE_TICK_LIMIT];
    size_t tick_count;
};

struct scale scale_start(const struct plot_axis *axis);
void scale_include(struct scale *scale, double value);

/* Gives a range that is empty, or holds one value, some width. */
void scale_widen(struct scale *scale);

/* Widens, chooses ticks, and leaves a margin around the values unless the range is fixed. */
void scale_round(struct scale *scale);

bool scale_shows(const struct scale *scale, double value);

/* From 0 at the start to 1 at the end, and back. Values outside go to the nearer end. */
double scale_fraction(const struct scale *scale, double value);
double scale_value(const struct scale *scale, double fraction);

struct phrase scale_text(const struct scale *scale, double value, int digits);

#endif
