/* Draws each kind of shape. Colours come from the style sheet in svg.c. */
#include "grader/base/plot/canvas.h"

#include <math.h>

double canvas_x(const struct canvas *canvas, double value)
{
    return canvas->left + scale_fraction(&canvas->x, value) * (canvas->right - canvas->left);
}

double canvas_y(const struct canvas *canvas, double value)
{
    return canvas->bottom - scale_fraction(&canvas->y, value) * (canvas->bottom - canvas->top);
}

double canvas_text_width(const char *string)
{
    double width = 0;
    for (; *string; string++)
        width += (*string & 0xc0) == 0x80 ? 0 : 7.2;
    return width;
}

void canvas_text(struct canvas *canvas, double x, double y, const char *anchor, const char *string)
{
    if (!*string)
        return;
    text_add(&canvas->svg, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">", x, y, anchor);
    text_add_html(&canvas->svg, string);
    text_add(&canvas->svg, "</text>\n");
}

void canvas_rule(struct canvas *canvas, const char *style, double x1, double y1, double x2,
                 double y2)
{
    text_add(&canvas->svg, "<path class=\"plot-%s\" d=\"M%.1f %.1fL%.1f %.1f\"/>\n", style, x1, y1,
             x2, y2);
}

static double row_middle(const struct canvas *canvas, const struct shape *shape)
{
    return canvas->top + ((double)shape->row + 0.5) * CANVAS_ROW;
}

static bool shows_point(const struct canvas *canvas, const struct shape *shape, size_t i)
{
    return scale_shows(&canvas->x, shape->xs[i]) && scale_shows(&canvas->y, shape->ys[i]);
}

static void dot(struct canvas *canvas, double x, double y, double radius)
{
    text_add(&canvas->svg, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.1f\"/>\n", x, y, radius);
}

static void box(struct canvas *canvas, double x1, double x2, double y, double height)
{
    text_add(&canvas->svg, "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\"/>\n",
             fmin(x1, x2), y, fmax(fabs(x2 - x1) - 0.6, 1), height);
}

static void draw_line(struct canvas *canvas, const struct shape *shape)
{
    text_add(&canvas->svg, "<path class=\"plot-line\" d=\"");
    for (size_t i = 0; i < shape->count; i++) {
        if (shows_point(canvas, shape, i))
            text_add(&canvas->svg, "%c%.1f %.1f",
                     i > 0 && shows_point(canvas, shape, i - 1) ? 'L' : 'M',
                     canvas_x(canvas, shape->xs[i]), canvas_y(canvas, shape->ys[i]));
    }
    text_add(&canvas->svg, "\"/>\n");
}

static void draw_points(struct canvas *canvas, const struct shape *shape)
{
    for (size_t i = 0; i < shape->count; i++) {
        if (shows_point(canvas, shape, i))
            dot(canvas, canvas_x(canvas, shape->xs[i]), canvas_y(canvas, shape->ys[i]),
                shape->count > 150 ? 1.8 : 3);
    }
}

static void draw_column(struct canvas *canvas, const struct shape *shape)
{
    double height = fmax(canvas->bottom - canvas_y(canvas, shape->ys[0]), 1.5);
    box(canvas, canvas_x(canvas, shape->xs[0]), canvas_x(canvas, shape->xs[1]),
        canvas->bottom - height, height);
}

static void draw_bar(struct canvas *canvas, const struct shape *shape)
{
    if (!isfinite(shape->xs[0]))
        return;
    double start = canvas_x(canvas, 0), end = canvas_x(canvas, shape->xs[0]);
    box(canvas, start, end, row_middle(canvas, shape) - 8, 16);
    canvas_text(canvas, fmax(start, end) + 5, row_middle(canvas, shape) + 4.5, "start",
                scale_text(&canvas->x, shape->xs[0], 3).text);
}

static void draw_span(struct canvas *canvas, const struct shape *shape)
{
    if (!isnan(shape->xs[0]) && !isnan(shape->xs[1]))
        box(canvas, canvas_x(canvas, shape->xs[0]), canvas_x(canvas, shape->xs[1]),
            row_middle(canvas, shape) - 8, 16);
}

static void draw_strip(struct canvas *canvas, const struct shape *shape)
{
    /* Dots take turns at five heights, so that equal values do not hide each other. */
    static const double offsets[] = {0, -3.5, 3.5, -7, 7};
    for (size_t i = 0; i < shape->count; i++) {
        if (scale_shows(&canvas->x, shape->xs[i]))
            dot(canvas, canvas_x(canvas, shape->xs[i]), row_middle(canvas, shape) + offsets[i % 5],
                2.6);
    }
}

static void draw_interval(struct canvas *canvas, const struct shape *shape)
{
    double y = row_middle(canvas, shape);
    if (!isnan(shape->xs[0]) && !isnan(shape->xs[2]))
        canvas_rule(canvas, "line", canvas_x(canvas, shape->xs[0]), y,
                    canvas_x(canvas, shape->xs[2]), y);
    if (scale_shows(&canvas->x, shape->xs[1]))
        dot(canvas, canvas_x(canvas, shape->xs[1]), y, 4);
}

static void draw_mark_x(struct canvas *canvas, const struct shape *shape)
{
    double x = canvas_x(canvas, shape->xs[0]);
    if (scale_shows(&canvas->x, shape->xs[0]))
        canvas_rule(canvas, "mark", x, canvas->top, x, canvas->bottom);
}

static void draw_mark_y(struct canvas *canvas, const struct shape *shape)
{
    if (!scale_shows(&canvas->y, shape->ys[0]))
        return;
    double y = canvas_y(canvas, shape->ys[0]);
    canvas_rule(canvas, "mark", canvas->left, y, canvas->right, y);
    /* Of two marks too close for a label between them, the lower has its label underneath. */
    double offset = -6;
    for (size_t i = 0; i < canvas->plot->shape_count; i++) {
        const struct shape *other = &canvas->plot->shapes[i];
        if (other->kind == SHAPE_MARK_Y && other->ys[0] > shape->ys[0] &&
            y - canvas_y(canvas, other->ys[0]) < CANVAS_LINE)
            offset = 14;
    }
    canvas_text(canvas, canvas->right - 2, y + offset, "end", shape->label);
}

void canvas_draw_shape(struct canvas *canvas, const struct shape *shape)
{
    static void (*const draw[])(struct canvas *, const struct shape *) = {
        [SHAPE_LINE] = draw_line,         [SHAPE_POINTS] = draw_points,
        [SHAPE_COLUMN] = draw_column,     [SHAPE_BAR] = draw_bar,
        [SHAPE_SPAN] = draw_span,         [SHAPE_STRIP] = draw_strip,
        [SHAPE_INTERVAL] = draw_interval, [SHAPE_MARK_X] = draw_mark_x,
        [SHAPE_MARK_Y] = draw_mark_y,
    };
    text_add(&canvas->svg, "<g class=\"plot-%zu\">\n", shape->name % CANVAS_COLOURS);
    draw[shape->kind](canvas, shape);
    text_add(&canvas->svg, "</g>\n");
}
