/* All that a file in book/figures/ needs. NAME.c draws NAME.svg:
 *
 *     FIGURE
 *     {
 *         struct plot *plot = plot_new(...);
 *         return plot;
 *     }
 *
 * It must draw the same every time: take random numbers from a seeded struct bl_random, and
 * measurements from figure_data. */
#ifndef BOOK_TOOLS_FIGURE_H
#define BOOK_TOOLS_FIGURE_H

#include "grader/base/plot/plot.h"
#include "harness/statistics/random.h"
#include "harness/statistics/summary.h"

struct figure {
    const char *source;
    struct plot *(*draw)(void);
};

#define FIGURE                                                                                     \
    static struct plot *draw(void);                                                                \
    __attribute__((used, section("figures"))) static const struct figure figure = {__FILE__,       \
                                                                                   draw};          \
    static struct plot *draw(void)

/* Reads one column, counted from 0, of book/figures/NAME.txt and returns how many values it
 * stored. Lines without a number in that column, such as headings, are skipped. */
size_t figure_data(const char *name, size_t column, double *values, size_t limit);

#endif
