/* Lays a plot out from the top down: title, legend, labels of marks, data, x axis. */
#include "grader/base/plot/canvas.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    DATA_HEIGHT = 190,
    ROW_LABEL_WIDTH_LIMIT = 190,
    TEXT_WIDTH = CANVAS_WIDTH - 2 * CANVAS_MARGIN,
    TICK_DIGITS = 7,
};

/* Every selector is prefixed, because the style of an inline SVG applies to the whole page. */
static const char style[] =
    "<style>\n"
    ".plot{--paper:#fff;--ink:#1f2328;--grid:#dde1e6;--c0:#0969b8;--c1:#d55e00;--c2:#00875f;"
    "--c3:#a8478f;--c4:#9a7400;--c5:#6e7781;font:13px sans-serif;max-width:100%;height:auto}\n"
    "@media(prefers-color-scheme:dark){.plot{--paper:#161b22;--ink:#dfe5ec;--grid:#353c46;"
    "--c0:#56b4e9;--c1:#f5944d;--c2:#3fc99a;--c3:#e08fc8;--c4:#e3cf4a;--c5:#9aa4af}}\n"
    ".plot-paper{fill:var(--paper)}.plot-title{font-weight:bold}\n"
    ".plot text{fill:var(--ink);stroke:var(--paper);stroke-width:3px;paint-order:stroke;"
    "stroke-linejoin:round}\n"
    ".plot g circle,.plot g rect{fill:currentColor;fill-opacity:.8}\n"
    ".plot-line{fill:none;stroke:currentColor;stroke-width:2;stroke-linejoin:round}\n"
    ".plot-grid{stroke:var(--grid)}.plot-axis{stroke:var(--ink)}"
    ".plot-mark{stroke:var(--ink);stroke-dasharray:4 3}\n"
    ".plot-0{color:var(--c0)}.plot-1{color:var(--c1)}.plot-2{color:var(--c2)}"
    ".plot-3{color:var(--c3)}.plot-4{color:var(--c4)}.plot-5{color:var(--c5)}\n"
    "</style>\n";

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
    char *shown = text_format("%.*s%s", (int)length, string, string[length] ? "…" : "");
    canvas_text(canvas, x, y, anchor, shown);
    free(shown);
}

static void add_title(struct canvas *canvas)
{
    text_add(&canvas->svg, "<g class=\"plot-title\">\n");
    for (const char *rest = canvas->plot->title; *rest; rest += strspn(rest, " ")) {
        size_t length = bytes_that_fit(rest, TEXT_WIDTH * 0.92); /* bold is wider */
        const char *space = memrchr(rest, ' ', length + 1);
        if (rest[length] && space)
            length = (size_t)(space - rest);
        char *line = text_format("%.*s", (int)length, rest);
        canvas->top += CANVAS_LINE;
        canvas_text(canvas, CANVAS_MARGIN, canvas->top, "start", line);
        free(line);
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
                  canvas->plot->x_label, TEXT_WIDTH);
}

void plot_write_svg(const struct plot *plot, struct text *out)
{
    struct canvas canvas = {.plot = plot, .top = 4, .right = CANVAS_WIDTH - 20};
    fit_scales(&canvas);
    add_title(&canvas);
    add_legend(&canvas);
    if (*plot->y_label) {
        canvas.top += CANVAS_LINE + 4;
        add_shortened(&canvas, CANVAS_MARGIN, canvas.top, "start", plot->y_label, TEXT_WIDTH);
    }
    add_mark_labels(&canvas);
    canvas.top += 10;
    canvas.bottom =
        canvas.top + (plot->rows.count ? (double)plot->rows.count * CANVAS_ROW : DATA_HEIGHT);
    add_x_axis(&canvas);
    add_y_axis(&canvas);
    for (size_t i = 0; i < plot->shape_count; i++)
        canvas_draw_shape(&canvas, &plot->shapes[i]);

    double height = canvas.bottom + (*plot->x_label ? 2 : 1) * CANVAS_LINE + CANVAS_MARGIN;
    text_add(out,
             "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"plot\" role=\"img\" "
             "viewBox=\"0 0 %d %.0f\" width=\"%.0f\" height=\"%.0f\">\n<title>",
             CANVAS_WIDTH, height, CANVAS_WIDTH * 1.25, height * 1.25);
    text_add_html(out, plot->title);
    text_add(out,
             "</title>\n%s<rect class=\"plot-paper\" width=\"%d\" height=\"%.0f\" rx=\"6\"/>\n"
             "%s</svg>\n",
             style, CANVAS_WIDTH, height, text_string(&canvas.svg));
    text_free(&canvas.svg);
}
