/* The frame of an HTML page that needs nothing else: no other file, font or request. */
#ifndef GRADER_BASE_PLOT_PAGE_H
#define GRADER_BASE_PLOT_PAGE_H

#include "grader/base/plot/plot.h"

/* The head, the style and the title as a heading. Classes: good, bad, faint, left for a cell of
 * text, scroll around a table, and plots around charts. */
void page_begin(struct text *out, const char *title);

/* The same with more style, and with one script or NULL. It runs once the page has been read. */
void page_begin_with(struct text *out, const char *title, const char *style, const char *script);

/* Adds before and after as they are, and the untrusted string between them as text. */
void page_add(struct text *out, const char *before, const char *string, const char *after);

/* Adds the chart and frees it. */
void page_add_plot(struct text *out, struct plot *plot);

#endif
