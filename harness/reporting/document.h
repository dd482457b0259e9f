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

/* The first line has the headings, and what needs attention comes next. */
struct bl_table {
    struct bl_line {
        const struct bl_comparison *row; /* NULL for the headings, and for an old side's figures */
        struct bl_phrase cells[BL_COLUMN_COUNT];
    } * lines;
    size_t count;
    int widths[BL_COLUMN_COUNT]; /* 0 for a column with nothing in it, which is left out */
};

struct bl_markup {
    const char *block_start, *item_start, *block_end; /* of a list of sentences */
    void (*quote)(const char *text, FILE *out);
    void (*write_table)(const struct bl_table *table, FILE *out);
};

/* The caller frees the lines. */
struct bl_table bl_table_of(const struct bl_report *report);
void bl_write_document(const struct bl_report *report, const struct bl_markup *markup, FILE *out);

/* The columns that it takes in a terminal, counting one for each character. */
int bl_width_of(const struct bl_phrase *phrase);

/* "0.909x (0.901 to 0.917)", with the noun after the x. */
struct bl_words bl_say_speed(const struct bl_comparison *row, const char *noun);

static inline bool bl_holds_words(enum bl_column column)
{
    return column == BL_COLUMN_CASE || column >= BL_COLUMN_OUTCOME;
}

#endif
