/* What a report says to people: a heading, a table, a tally and notes. A terminal, Markdown and
 * HTML differ only in their markup, so all three say the same. */
#ifndef HARNESS_REPORTING_DOCUMENT_H
#define HARNESS_REPORTING_DOCUMENT_H

#include "harness/findings/report.h"

/* Our own words, and then any that came from a user. Only the second part needs quoting. */
struct bl_phrase {
    struct bl_words own;
    const char *quoted; /* may be NULL */
};

enum bl_column {
    BL_COLUMN_CASE,
    BL_COLUMN_OLD,
    BL_COLUMN_NEW,
    BL_COLUMN_REACH,
    BL_COLUMN_INTERVAL,
    BL_COLUMN_MEAN,
    BL_COLUMN_CPU,
    BL_COLUMN_P95,
    BL_COLUMN_IQR,
    BL_COLUMN_COLD,
    BL_COLUMN_OUTLIERS,
    BL_COLUMN_RUNS,
    BL_COLUMN_OUTCOME, /* from here on, and in the first, there are words and not figures */
    BL_COLUMN_SPEED,
    BL_COLUMN_P,
    BL_COLUMN_COUNTERS,
    BL_COLUMN_DETAIL,
    BL_COLUMN_COUNT
};

struct bl_table {
    const struct bl_report *report;
    struct bl_comparison *rows; /* copies, with what needs attention first */
    size_t row_count;
    enum bl_column columns[BL_COLUMN_COUNT]; /* those that have anything in them */
    size_t column_count;
};

struct bl_markup {
    const char *lines_start, *line_start, *line_end, *lines_end;
    void (*quote)(const char *text, FILE *out);
    void (*write_table)(const struct bl_table *table, FILE *out);
};

void bl_write_document(const struct bl_report *report, const struct bl_markup *markup, FILE *out);
void bl_write_phrase(struct bl_phrase phrase, const struct bl_markup *markup, FILE *out);

/* The caller frees the rows. */
struct bl_table bl_table_of(const struct bl_report *report);

/* With no row, it is the column's heading. */
struct bl_phrase bl_cell(const struct bl_report *report, const struct bl_comparison *row,
                         enum bl_column column);

static inline bool bl_holds_words(enum bl_column column)
{
    return column == BL_COLUMN_CASE || column >= BL_COLUMN_OUTCOME;
}

#endif
