#include "grader/live/live.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

enum {
    LABEL_WIDTH = 26,
    CELL_WIDTH = 13,
};

/* printf pads by bytes, and µ has two. */
static int padding(const char *text, int width)
{
    for (; *text; text++)
        width -= (*text & 0xc0) != 0x80;
    return width > 1 ? width : 1;
}

struct phrase live_number(double value)
{
    if (value >= 999.5 && value < 1e15)
        return units_count((uint64_t)round(value));
    struct phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%.3g", value);
    return phrase;
}

struct phrase live_percent(double share)
{
    struct phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%.1f%%", share * 100);
    return phrase;
}

void live_row(const char *label, const char *format, ...)
{
    printf("  %s%*s", label, padding(label, LABEL_WIDTH), "");
    va_list values;
    va_start(values, format);
    vprintf(format, values);
    va_end(values);
    putchar('\n');
}

void live_columns(const char *label, ...)
{
    printf("  %s%*s", label, padding(label, LABEL_WIDTH), "");
    va_list cells;
    va_start(cells, label);
    for (const char *cell; (cell = va_arg(cells, const char *));)
        printf("%*s%s", padding(cell, CELL_WIDTH), "", cell);
    va_end(cells);
    putchar('\n');
}

void live_series(const double *times_ns, size_t count)
{
    if (count > 0)
        printf("  %s\n  first %s, last %s\n", units_bars(times_ns, count).text,
               units_time(times_ns[0]).text, units_time(times_ns[count - 1]).text);
}
