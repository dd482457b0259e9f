/* Small charts as SVG, for a file of their own or for the inside of an HTML page. A chart brings
 * its own background, follows the reader's light or dark scheme, and stays legible on a phone.
 *
 *     struct plot *plot = plot_new("Warm-up", (struct plot_axis){.label = "call"},
 *                                  (struct plot_axis){.label = "time", .unit = PLOT_NS});
 *     plot_line(plot, NULL, NULL, times_ns, count);
 *     plot_mark_y(plot, "true cost", 2000);
 *     plot_write_svg(plot, &text);
 *     plot_free(plot);
 *
 * Strings and values are copied, and any text is safe. Values that an axis cannot show (not finite,
 * outside a fixed range, or not positive on a log axis) are left out. Data of one name share a
 * colour and an entry in the legend; the name NULL has no entry. There are six colours. */
#ifndef GRADER_BASE_PLOT_PLOT_H
#define GRADER_BASE_PLOT_PLOT_H

#include "grader/base/base.h"

enum plot_unit {
    PLOT_NUMBER,
    PLOT_NS,      /* ticks read "2 µs" */
    PLOT_PERCENT, /* 50 reads "50%" */
};

struct plot_axis {
    const char *label; /* may be NULL */
    enum plot_unit unit;
    bool log;
    bool from_zero;
    double min, max; /* fitted to the data unless min < max */
};

struct plot;

struct plot *plot_new(const char *title, struct plot_axis x, struct plot_axis y);
void plot_write_svg(const struct plot *plot, struct text *out);
void plot_free(struct plot *plot);

/* With xs NULL, the values stand at 1, 2, 3 and so on. */
void plot_line(struct plot *plot, const char *name, const double *xs, const double *ys,
               size_t count);
void plot_points(struct plot *plot, const char *name, const double *xs, const double *ys,
                 size_t count);

/* Counts values in equal bins over the x axis's fixed range, or else over their own. */
void plot_histogram(struct plot *plot, const char *name, const double *values, size_t count,
                    size_t bins);

/* A dashed line across the chart. The label may be NULL. */
void plot_mark_x(struct plot *plot, const char *label, double x);
void plot_mark_y(struct plot *plot, const char *label, double y);

/* These draw along x in labelled rows, which take the place of the y axis, so they do not mix with
 * lines, points or histograms. Rows appear in order of first use, and one can hold many things. */
void plot_bar(struct plot *plot, const char *row, const char *name, double value);
void plot_span(struct plot *plot, const char *row, const char *name, double from, double to);
void plot_strip(struct plot *plot, const char *row, const char *name, const double *values,
                size_t count);
void plot_interval(struct plot *plot, const char *row, const char *name, double low, double middle,
                   double high);

#endif
