/* The frame of an HTML page that needs nothing else: no other file, font or request. */
#ifndef GRADER_BASE_PLOT_PAGE_H
#define GRADER_BASE_PLOT_PAGE_H

#include "grader/base/plot/plot.h"

/* The head, the common style, more style, and the title as a heading. The script, which may be
 * NULL, runs once the page has been read. Classes: good, bad, faint, left for a cell of text, wraps
 * for one that may break, scroll around a table, and plots around charts. */
void page_begin_with(struct text *out, const char *title, const char *style, const char *script);

/* Adds the chart and frees it. */
void page_add_plot(struct text *out, struct plot *plot);

#endif
