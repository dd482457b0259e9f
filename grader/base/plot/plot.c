/* Collects what is to be drawn. svg.c draws it. */
#include "grader/base/memory.h"
#include "grader/base/plot/scale.h"
#include "grader/base/plot/shapes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *clean_copy(struct plot *plot, const char *string)
{
    struct text text = {0};
    if (string)
        text_add_clean(&text, string, strlen(string));
    return arena_take(&plot->arena, text_take(&text));
}

static size_t place_of(struct names *names, const char *name)
{
    for (size_t i = 0; i < names->count; i++)
        if (strcmp(names->items[i], name) == 0)
            return i;
    names->items = memory_grow(names->items, names->count, sizeof *names->items);
    names->items[names->count] = name;
    return names->count++;
}

static struct shape *add_shape(struct plot *plot, enum shape_kind kind, const double *xs,
                               const double *ys, size_t count)
{
    plot->shapes = memory_grow(plot->shapes, plot->shape_count, sizeof *plot->shapes);
    struct shape *shape = &plot->shapes[plot->shape_count++];
    *shape = (struct shape){.kind = kind, .count = count};
    shape->xs = arena_extend(&plot->arena, NULL, 0, count, sizeof *shape->xs);
    shape->ys = arena_extend(&plot->arena, NULL, 0, count, sizeof *shape->ys);
    for (size_t i = 0; i < count; i++) {
        shape->xs[i] = xs ? xs[i] : (double)(i + 1);
        shape->ys[i] = ys ? ys[i] : NAN;
    }
    return shape;
}

static void add_to_row(struct plot *plot, enum shape_kind kind, const char *row, const char *name,
                       const double *xs, size_t count)
{
    struct shape *shape = add_shape(plot, kind, xs, NULL, count);
    shape->name = place_of(&plot->names, clean_copy(plot, name));
    shape->row = place_of(&plot->rows, clean_copy(plot, row));
}

struct plot *plot_new(const char *title, struct plot_axis x, struct plot_axis y)
{
    struct plot *plot = memory_new(1, sizeof *plot);
    plot->title = clean_copy(plot, title);
    x.label = clean_copy(plot, x.label);
    y.label = clean_copy(plot, y.label);
    plot->x = x;
    plot->y = y;
    return plot;
}

void plot_line(struct plot *plot, const char *name, const double *xs, const double *ys,
               size_t count)
{
    add_shape(plot, SHAPE_LINE, xs, ys, count)->name =
        place_of(&plot->names, clean_copy(plot, name));
}

void plot_points(struct plot *plot, const char *name, const double *xs, const double *ys,
                 size_t count)
{
    add_shape(plot, SHAPE_POINTS, xs, ys, count)->name =
        place_of(&plot->names, clean_copy(plot, name));
}

void plot_histogram(struct plot *plot, const char *name, const double *values, size_t count,
                    size_t bins)
{
    struct scale range = scale_start(&plot->x);
    for (size_t i = 0; i < count; i++)
        scale_include(&range, values[i]);
    scale_widen(&range);

    double *heights = memory_new(bins, sizeof *heights);
    for (size_t i = 0; i < count && bins > 0; i++) {
        /* The nudge keeps a value that lies on an edge from falling into the bin before. */
        double bin = scale_fraction(&range, values[i]) * (double)bins + 1e-9;
        if (scale_shows(&range, values[i]))
            heights[(size_t)fmin(bin, (double)(bins - 1))]++;
    }
    size_t place = place_of(&plot->names, clean_copy(plot, name));
    for (size_t bin = 0; bin < bins; bin++) {
        double xs[] = {scale_value(&range, (double)bin / (double)bins),
                       scale_value(&range, (double)(bin + 1) / (double)bins)};
        double ys[] = {heights[bin], plot->y.log ? 0.5 : 0};
        if (heights[bin] > 0)
            add_shape(plot, SHAPE_COLUMN, xs, ys, 2)->name = place;
    }
    free(heights);
}

void plot_mark_x(struct plot *plot, const char *label, double x)
{
    add_shape(plot, SHAPE_MARK_X, &x, NULL, 1)->label = clean_copy(plot, label);
}

void plot_mark_y(struct plot *plot, const char *label, double y)
{
    add_shape(plot, SHAPE_MARK_Y, &(double){NAN}, &y, 1)->label = clean_copy(plot, label);
}

void plot_bar(struct plot *plot, const char *row, const char *name, double value)
{
    plot->x.from_zero = true;
    add_to_row(plot, SHAPE_BAR, row, name, &value, 1);
}

void plot_span(struct plot *plot, const char *row, const char *name, double from, double to)
{
    add_to_row(plot, SHAPE_SPAN, row, name, (double[]){from, to}, 2);
}

void plot_strip(struct plot *plot, const char *row, const char *name, const double *values,
                size_t count)
{
    add_to_row(plot, SHAPE_STRIP, row, name, values, count);
}

void plot_interval(struct plot *plot, const char *row, const char *name, double low, double middle,
                   double high)
{
    add_to_row(plot, SHAPE_INTERVAL, row, name, (double[]){low, middle, high}, 3);
}

void plot_free(struct plot *plot)
{
    arena_free(&plot->arena);
    free(plot->names.items);
    free(plot->rows.items);
    free(plot->shapes);
    free(plot);
}
