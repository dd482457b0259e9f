/* A CSV file as people really save it: with any common separator, encoding and line end, and with
 * a title or empty rows around the table. Rows count from 0, and from the top of the file. */
#ifndef GRADER_CLASS_SHEET_SHEET_H
#define GRADER_CLASS_SHEET_SHEET_H

#include "grader/base/digest.h"
#include "grader/base/error.h"
#include "grader/base/text.h"

#include <stdint.h>

#define SHEET_NO_COLUMN SIZE_MAX
#define SHEET_BYTE_ORDER_MARK "\xef\xbb\xbf"

enum {
    SHEET_LIMIT_BYTES = 16 << 20,
    SHEET_COLUMN_LIMIT = 16384,
    SHEET_ROWS_ABOVE_LIMIT = 100,
};

/* Cells lie end to end in one buffer, so even a file of nothing but commas stays small. */
struct sheet {
    const char *path;
    struct digest digest;
    struct text cells;     /* each followed by a NUL */
    uint32_t *cell_starts; /* into cells */
    uint32_t *row_ends;    /* into cell_starts */
    size_t cell_count, row_count;
    size_t header;
    char **titles; /* the header's cells, as words_key makes them */
    size_t column_count;
    const char *encoding, *line_end;
    bool has_byte_order_mark;
    char separator;
};

/* Says how to know the header of one kind of file. */
struct sheet_kind {
    bool (*is_header)(const struct sheet *sheet, const void *context);
    const void *context;
    const char *complaint; /* if no row is */
};

/* Free the sheet either way. */
bool sheet_load(const char *path, struct sheet_kind kind, struct sheet *sheet, struct error *error);
void sheet_free(struct sheet *sheet);

/* titles is a list of keys such as "email|emailaddress", the preferred one first. */
size_t sheet_column(const struct sheet *sheet, const char *titles);

size_t sheet_row_length(const struct sheet *sheet, size_t row);

/* As it is in the file; "" for a cell that the row lacks. */
const char *sheet_cell(const struct sheet *sheet, size_t row, size_t column);

/* Tidied, and without an apostrophe that guards it from a spreadsheet. The caller frees it. */
char *sheet_text(const struct sheet *sheet, size_t row, size_t column);

/* False for an empty row, and for the header again, as when two files were pasted together. */
bool sheet_is_data(const struct sheet *sheet, size_t row);

/* Fails if a row has more cells than the header has titles, or if a title among the columns is
 * there twice, since a value could then be read from the wrong place. */
bool sheet_check_shape(const struct sheet *sheet, const size_t *columns, size_t count,
                       struct error *error);

/* Puts the file and the row, as a spreadsheet numbers it, before the message. Returns false. */
__attribute__((format(printf, 4, 5))) bool
sheet_error(const struct sheet *sheet, size_t row, struct error *error, const char *format, ...);

/* Turns UTF-8 into the encoding that the sheet was read from. */
void sheet_encode(const struct sheet *sheet, struct text *csv);

/* Adds a cell as it is, quoted if it must be. */
void sheet_add_cell(struct text *out, const char *cell, char separator);

/* Untrusted text, so that no spreadsheet takes it for a formula. The caller frees it. */
char *sheet_guarded(const char *text);

/* Adds such text to a comma-separated file, and then what follows it: "," or "\n". */
void sheet_add_text(struct text *out, const char *text, const char *after);

#endif
