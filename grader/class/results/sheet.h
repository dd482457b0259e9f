/* Rows of cells, read and written with libcsv. */
#ifndef GRADER_CLASS_RESULTS_SHEET_H
#define GRADER_CLASS_RESULTS_SHEET_H

#include "grader/base/text.h"

struct sheet_row {
    char **cells; /* none for an empty line */
    size_t count;
};

struct sheet {
    struct sheet_row *rows;
    size_t count;
    char separator;
};

/* Keeps every row and every space. False if a quotation mark is never closed. Free it either way.
 */
bool sheet_parse(struct sheet *sheet, const char *bytes, size_t length, char separator);
void sheet_free(struct sheet *sheet);

/* "" for a cell that the row lacks. */
const char *sheet_cell(const struct sheet *sheet, size_t row, size_t column);
void sheet_set(struct sheet *sheet, size_t row, size_t column, const char *value);

/* Adds a cell as it is, quoted if it must be. */
void sheet_add_cell(struct text *out, const char *cell, char separator);

/* Adds untrusted text to a comma-separated file, so that no spreadsheet takes it for a formula. */
void sheet_add_text(struct text *out, const char *text);

#endif
