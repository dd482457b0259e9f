/* A plot being drawn: svg.c lays out the frame, and draw.c fills it. Lengths are in SVG units. */
#ifndef GRADER_BASE_PLOT_CANVAS_H
#define GRADER_BASE_PLOT_CANVAS_H

#include "grader/base/plot/scale.h"
#include "grader/base/plot/shapes.h"

enum {
    CANVAS_WIDTH = 480, /* narrow, so that text stays legible when a phone shrinks it */
    CANVAS_MARGIN = 12,
    CANVAS_LINE = 18,
    CANVAS_ROW = 26,
    CANVAS_COLOURS = 6,
};

struct canvas {
    const struct plot *plot;
    struct scale x, y;
    double left, right, top, bottom; /* of the area that holds the data */
    struct text svg;
};

double canvas_x(const struct canvas *canvas, double value);
double canvas_y(const struct canvas *canvas, double value);

/* An estimate, since the reader's browser chooses the font. */
double canvas_text_width(const char *string);

/* anchor is "start", "middle" or "end". */
void canvas_text(struct canvas *canvas, double x, double y, const char *anchor, const char *string);
void canvas_rule(struct canvas *canvas, const char *style, double x1, double y1, double x2,
                 double y2);
void canvas_draw_shape(struct canvas *canvas, const struct shape *shape);

#endif
