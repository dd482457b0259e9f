/* What a plot holds, in the data's own units. Private to this folder. */
#ifndef GRADER_BASE_PLOT_SHAPES_H
#define GRADER_BASE_PLOT_SHAPES_H

#include "grader/base/arena.h"
#include "grader/base/plot/plot.h"

enum shape_kind {
    SHAPE_LINE,
    SHAPE_POINTS,
    SHAPE_COLUMN,   /* from the first point to the second, which is on the base line */
    SHAPE_BAR,      /* in a row, from the start of the axis to its one point */
    SHAPE_SPAN,     /* in a row, between two points */
    SHAPE_STRIP,    /* in a row */
    SHAPE_INTERVAL, /* in a row: low, middle and high */
    SHAPE_MARK_X,
    SHAPE_MARK_Y,
};

struct shape {
    enum shape_kind kind;
    size_t name, row;  /* places in the plot's lists */
    const char *label; /* of a mark */
    double *xs, *ys;   /* NAN where the shape has no extent along that axis */
    size_t count;
};

struct names {
    const char **items;
    size_t count;
};

struct plot {
    struct arena arena; /* holds the strings and the values */
    const char *title;
    struct plot_axis x, y;
    struct names names, rows;
    struct shape *shapes;
    size_t shape_count;
};

#endif
