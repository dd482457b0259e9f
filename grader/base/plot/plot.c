/* A plot collects shapes in the data's own units, and draws them once its scales can be fitted. */
#include "grader/base/plot/scale.h"

#include "grader/base/arena.h"
#include "grader/base/embed.h"

#include <math.h>

/* Every selector is prefixed, because the style of an inline SVG applies to the whole page. */
EMBED(svg_style, "grader/base/plot/svg.css");

enum {
    CANVAS_WIDTH = 480, /* narrow, so that text stays legible when a phone shrinks it */
    CANVAS_MARGIN = 12,
    CANVAS_LINE = 18,
    CANVAS_ROW = 26,
    CANVAS_COLOURS = 6,
    DATA_HEIGHT = 190,
    ROW_LABEL_WIDTH_LIMIT = 190,
    TEXT_WIDTH = CANVAS_WIDTH - 2 * CANVAS_MARGIN,
    TICK_DIGITS = 7,
};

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

static const char *clean_copy(struct plot *plot, const char *string)
{
    struct text text = {0};
    if (string)
        text_add_clean(&text, string, strlen(string));
    return arena_take(&plot->arena, text_take(&text));
}

static size_t place_of(struct plot *plot, struct names *names, const char *string)
{
    const char *name = clean_copy(plot, string);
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
    shape->name = place_of(plot, &plot->names, name);
    shape->row = place_of(plot, &plot->rows, row);
}

struct plot *plot_new(const char *title, struct plot_axis x, struct plot_axis y)
{
    struct plot *plot = memory_new(1, sizeof *plot);
    *plot = (struct plot){.x = x, .y = y};
    plot->title = clean_copy(plot, title);
    plot->x.label = clean_copy(plot, x.label);
    plot->y.label = clean_copy(plot, y.label);
    return plot;
}

void plot_line(struct plot *plot, const char *name, const double *xs, const double *ys,
               size_t count)
{
    add_shape(plot, SHAPE_LINE, xs, ys, count)->name = place_of(plot, &plot->names, name);
}

void plot_points(struct plot *plot, const char *name, const double *xs, const double *ys,
                 size_t count)
{
    add_shape(plot, SHAPE_POINTS, xs, ys, count)->name = place_of(plot, &plot->names, name);
}

void plot_histogram(struct plot *plot, const char *name, const double *values, size_t count,
                    size_t bins)
{
    struct scale range = scale_start(&plot->x);
    for (size_t i = 0; i < count; i++)
        scale_include(&range, values[i]);
    scale_widen(&range);

    SCOPED double *heights = memory_new(bins, sizeof *heights);
    for (size_t i = 0; i < count && bins > 0; i++) {
        /* The nudge keeps a value that lies on an edge from falling into the bin before. */
        double bin = scale_fraction(&range, values[i]) * (double)bins + 1e-9;
        if (scale_shows(&range, values[i]))
            heights[(size_t)fmin(bin, (double)(bins - 1))]++;
    }
    size_t place = place_of(plot, &plot->names, name);
    for (size_t bin = 0; bin < bins; bin++) {
        double xs[] = {scale_value(&range, (double)bin / (double)bins),
                       scale_value(&range, (double)(bin + 1) / (double)bins)};
        double ys[] = {heights[bin], plot->y.log ? 0.5 : 0};
        if (heights[bin] > 0)
            add_shape(plot, SHAPE_COLUMN, xs, ys, 2)->name = place;
    }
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

/* The rest draws, from the top down: title, legend, labels of marks, data, x axis. Lengths are in
 * SVG units. */
struct canvas {
    const struct plot *plot;
    struct scale x, y;
    double left, right, top, bottom; /* of the area that holds the data */
    struct text svg;
};

static double canvas_x(const struct canvas *canvas, double value)
{
    return canvas->left + scale_fraction(&canvas->x, value) * (canvas->right - canvas->left);
}

static double canvas_y(const struct canvas *canvas, double value)
{
    return canvas->bottom - scale_fraction(&canvas->y, value) * (canvas->bottom - canvas->top);
}

/* An estimate, since the reader's browser chooses the font. */
static double canvas_text_width(const char *string)
{
    double width = 0;
    for (; *string; string++)
        width += (*string & 0xc0) == 0x80 ? 0 : 7.2;
    return width;
}

static void canvas_text(struct canvas *canvas, double x, double y, const char *anchor,
                        const char *string)
{
    if (!*string)
        return;
    text_add(&canvas->svg, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">", x, y, anchor);
    text_add_html(&canvas->svg, string);
    text_add(&canvas->svg, "</text>\n");
}

static void canvas_rule(struct canvas *canvas, const char *style, double x1, double y1, double x2,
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

static void draw_dots(struct canvas *canvas, const struct shape *shape)
{
    /* In a row, dots take turns at five heights, so that equal values do not hide each other. */
    static const double offsets[] = {0, -3.5, 3.5, -7, 7};
    for (size_t i = 0; i < shape->count; i++) {
        double x = canvas_x(canvas, shape->xs[i]);
        if (shape->kind == SHAPE_STRIP && scale_shows(&canvas->x, shape->xs[i]))
            dot(canvas, x, row_middle(canvas, shape) + offsets[i % 5], 2.6);
        else if (shows_point(canvas, shape, i))
            dot(canvas, x, canvas_y(canvas, shape->ys[i]), shape->count > 150 ? 1.8 : 3);
    }
}

static void draw_shape(struct canvas *canvas, const struct shape *shape)
{
    double first = shape->count > 0 ? shape->xs[0] : NAN;
    double last = shape->count > 0 ? shape->xs[shape->count - 1] : NAN;
    double from = canvas_x(canvas, first), to = canvas_x(canvas, last);
    double y = row_middle(canvas, shape);
    bool has_ends = !isnan(first) && !isnan(last);
    text_add(&canvas->svg, "<g class=\"plot-%zu\">\n", shape->name % CANVAS_COLOURS);
    if (shape->kind == SHAPE_LINE) {
        draw_line(canvas, shape);
    } else if (shape->kind == SHAPE_POINTS || shape->kind == SHAPE_STRIP) {
        draw_dots(canvas, shape);
    } else if (shape->kind == SHAPE_MARK_Y) {
        draw_mark_y(canvas, shape);
    } else if (shape->kind == SHAPE_COLUMN) {
        double height = fmax(canvas->bottom - canvas_y(canvas, shape->ys[0]), 1.5);
        box(canvas, from, to, canvas->bottom - height, height);
    } else if (shape->kind == SHAPE_BAR && isfinite(first)) {
        box(canvas, canvas_x(canvas, 0), to, y - 8, 16);
        canvas_text(canvas, fmax(canvas_x(canvas, 0), to) + 5, y + 4.5, "start",
                    scale_text(&canvas->x, first, 3).text);
    } else if (shape->kind == SHAPE_SPAN && has_ends) {
        box(canvas, from, to, y - 8, 16);
    } else if (shape->kind == SHAPE_MARK_X && scale_shows(&canvas->x, first)) {
        canvas_rule(canvas, "mark", from, canvas->top, from, canvas->bottom);
    } else if (shape->kind == SHAPE_INTERVAL) {
        if (has_ends)
            canvas_rule(canvas, "line", from, y, to, y);
        if (scale_shows(&canvas->x, shape->xs[1]))
            dot(canvas, canvas_x(canvas, shape->xs[1]), y, 4);
    }
    text_add(&canvas->svg, "</g>\n");
}

/* How many bytes of whole characters fit in a width. */
static size_t bytes_that_fit(const char *string, double width)
{
    size_t length = 0;
    for (int room = (int)(width / canvas_text_width("n")); string[length]; length++) {
        if ((string[length] & 0xc0) != 0x80 && room-- <= 0)
            break;
    }
    return length;
}

static void add_shortened(struct canvas *canvas, double x, double y, const char *anchor,
                          const char *string, double width)
{
    size_t length = bytes_that_fit(string, width);
    SCOPED_STRING shown = text_format("%.*s%s", (int)length, string, string[length] ? "…" : "");
    canvas_text(canvas, x, y, anchor, shown);
}

static void add_title(struct canvas *canvas)
{
    text_add(&canvas->svg, "<g class=\"plot-title\">\n");
    for (const char *rest = canvas->plot->title; *rest; rest += strspn(rest, " ")) {
        size_t length = bytes_that_fit(rest, TEXT_WIDTH * 0.92); /* bold is wider */
        const char *space = memrchr(rest, ' ', length + 1);
        if (rest[length] && space)
            length = (size_t)(space - rest);
        SCOPED_STRING line = text_format("%.*s", (int)length, rest);
        canvas->top += CANVAS_LINE;
        canvas_text(canvas, CANVAS_MARGIN, canvas->top, "start", line);
        rest += length;
    }
    text_add(&canvas->svg, "</g>\n");
}

static void add_legend(struct canvas *canvas)
{
    double x = CANVAS_WIDTH;
    for (size_t i = 0; i < canvas->plot->names.count; i++) {
        const char *name = canvas->plot->names.items[i];
        double width = 15 + canvas_text_width(name);
        if (!*name)
            continue;
        if (x + width > CANVAS_WIDTH - CANVAS_MARGIN) {
            x = CANVAS_MARGIN;
            canvas->top += CANVAS_LINE + 2;
        }
        text_add(&canvas->svg,
                 "<g class=\"plot-%zu\"><rect x=\"%.1f\" y=\"%.1f\" width=\"10\" height=\"10\"/>"
                 "</g>\n",
                 i % CANVAS_COLOURS, x, canvas->top - 10);
        add_shortened(canvas, x + 15, canvas->top, "start", name, TEXT_WIDTH - 20);
        x += width + 14;
    }
}

static void fit_scales(struct canvas *canvas)
{
    const struct plot *plot = canvas->plot;
    canvas->x = scale_start(&plot->x);
    canvas->y = scale_start(&plot->y);
    for (size_t place = 0; place < plot->shape_count; place++) {
        const struct shape *shape = &plot->shapes[place];
        for (size_t i = 0; i < shape->count; i++) {
            scale_include(&canvas->x, shape->xs[i]);
            scale_include(&canvas->y, shape->ys[i]);
        }
        if (shape->kind == SHAPE_BAR) {
            canvas->right = CANVAS_WIDTH - 62;           /* room for its value */
            scale_include(&canvas->x, shape->xs[0] / 2); /* and some length on a log axis */
        }
    }
    scale_round(&canvas->x);
    scale_round(&canvas->y);

    double widest = 0;
    for (size_t i = 0; i < plot->rows.count; i++)
        widest = fmax(widest, canvas_text_width(plot->rows.items[i]));
    for (size_t i = 0; i < canvas->y.tick_count && plot->rows.count == 0; i++) {
        struct phrase tick = scale_text(&canvas->y, canvas->y.ticks[i], TICK_DIGITS);
        widest = fmax(widest, canvas_text_width(tick.text));
    }
    canvas->left = CANVAS_MARGIN + fmin(widest, ROW_LABEL_WIDTH_LIMIT) + 10;
}

/* Labels stand above their marks. One that would touch another starts a new line. */
static void add_mark_labels(struct canvas *canvas)
{
    double taken_from = 0, taken_to = CANVAS_WIDTH;
    for (size_t i = 0; i < canvas->plot->shape_count; i++) {
        const struct shape *shape = &canvas->plot->shapes[i];
        if (shape->kind != SHAPE_MARK_X || !*shape->label || !scale_shows(&canvas->x, shape->xs[0]))
            continue;
        double half = fmin(canvas_text_width(shape->label), TEXT_WIDTH) / 2 + 4;
        double x = fmin(fmax(canvas_x(canvas, shape->xs[0]), half), CANVAS_WIDTH - half);
        if (x + half > taken_from && x - half < taken_to) {
            canvas->top += CANVAS_LINE;
            taken_from = taken_to = x;
        }
        taken_from = fmin(taken_from, x - half);
        taken_to = fmax(taken_to, x + half);
        add_shortened(canvas, x, canvas->top, "middle", shape->label, TEXT_WIDTH);
    }
}

static void add_y_axis(struct canvas *canvas)
{
    const struct names *rows = &canvas->plot->rows;
    for (size_t i = 0; i < rows->count; i++)
        add_shortened(canvas, canvas->left - 7, canvas->top + ((double)i + 0.5) * CANVAS_ROW + 4.5,
                      "end", rows->items[i], ROW_LABEL_WIDTH_LIMIT);
    for (size_t i = 0; i < canvas->y.tick_count && rows->count == 0; i++) {
        double y = canvas_y(canvas, canvas->y.ticks[i]);
        canvas_rule(canvas, "grid", canvas->left, y, canvas->right, y);
        canvas_text(canvas, canvas->left - 7, y + 4.5, "end",
                    scale_text(&canvas->y, canvas->y.ticks[i], TICK_DIGITS).text);
    }
}

static void add_x_axis(struct canvas *canvas)
{
    double free_from = 0;
    for (size_t i = 0; i < canvas->x.tick_count; i++) {
        double x = canvas_x(canvas, canvas->x.ticks[i]);
        struct phrase tick = scale_text(&canvas->x, canvas->x.ticks[i], TICK_DIGITS);
        double half = canvas_text_width(tick.text) / 2;
        canvas_rule(canvas, "grid", x, canvas->top, x, canvas->bottom + 4);
        if (x - half < free_from)
            continue;
        canvas_text(canvas, fmin(x, CANVAS_WIDTH - half - 2), canvas->bottom + CANVAS_LINE,
                    "middle", tick.text);
        free_from = x + half + 4;
    }
    canvas_rule(canvas, "axis", canvas->left, canvas->bottom, canvas->right, canvas->bottom);
    add_shortened(canvas, CANVAS_WIDTH / 2.0, canvas->bottom + 2 * CANVAS_LINE + 2, "middle",
                  canvas->plot->x.label, TEXT_WIDTH);
}

void plot_write_svg(const struct plot *plot, struct text *out)
{
    struct canvas canvas = {.plot = plot, .top = 4, .right = CANVAS_WIDTH - 20};
    fit_scales(&canvas);
    add_title(&canvas);
    add_legend(&canvas);
    if (*plot->y.label) {
        canvas.top += CANVAS_LINE + 4;
        add_shortened(&canvas, CANVAS_MARGIN, canvas.top, "start", plot->y.label, TEXT_WIDTH);
    }
    add_mark_labels(&canvas);
    canvas.top += 10;
    canvas.bottom =
        canvas.top + (plot->rows.count ? (double)plot->rows.count * CANVAS_ROW : DATA_HEIGHT);
    add_x_axis(&canvas);
    add_y_axis(&canvas);
    for (size_t i = 0; i < plot->shape_count; i++)
        draw_shape(&canvas, &plot->shapes[i]);

    double height = canvas.bottom + (*plot->x.label ? 2 : 1) * CANVAS_LINE + CANVAS_MARGIN;
    text_add(out,
             "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"plot\" role=\"img\" "
             "viewBox=\"0 0 %d %.0f\" width=\"%.0f\" height=\"%.0f\">\n<title>",
             CANVAS_WIDTH, height, CANVAS_WIDTH * 1.25, height * 1.25);
    text_add_html(out, plot->title);
    text_add(out,
             "</title>\n<style>\n%s</style>\n<rect class=\"plot-paper\" width=\"%d\" "
             "height=\"%.0f\" rx=\"6\"/>\n"
             "%s</svg>\n",
             svg_style, CANVAS_WIDTH, height, text_string(&canvas.svg));
    text_free(&canvas.svg);
}
