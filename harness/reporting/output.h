/* The writers of a judged report, and of the study behind it. They conclude nothing themselves. */
#ifndef HARNESS_REPORTING_OUTPUT_H
#define HARNESS_REPORTING_OUTPUT_H

#include "harness/findings/study.h"
#include "harness/running/environment.h"

#include <cjson/cJSON.h>

enum {
    BL_RESULTS_FORMAT = 1,
    BL_GOOGLE_EXPORT_FORMAT = 2, /* in 1, real_time was the median, and nothing held the total */
};

/* Adds to the report's heading where and how the study ran. */
void bl_study_describe(struct bl_study *study, const struct bl_environment *environment);

/* For a terminal, and for a pull request's comment. */
void bl_write_text(const struct bl_report *report, FILE *out);
void bl_write_markdown(const struct bl_report *report, FILE *out);

/* Adds the comparisons, the rows that have none, and the warnings to an object. */
void bl_add_report_json(cJSON *json, const struct bl_report *report);

/* The caller deletes each of these. */
cJSON *bl_study_json(const struct bl_study *study, const struct bl_environment *environment);
cJSON *bl_google_json(const struct bl_study *study, const struct bl_environment *environment);

/* The rest is for whoever adds a markup. A report tells people a heading, a table, a tally and
 * notes. A terminal, Markdown and HTML differ only in their markup, so all three say the same. */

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
