/* A CSV file as people really save it: with any common separator and line end, and with a title or
 * empty rows around the table. Rows count from 0, and from the top of the file. */
#ifndef GRADER_CLASS_SHEET_SHEET_H
#define GRADER_CLASS_SHEET_SHEET_H

#include "grader/base/digest.h"
#include "grader/base/error.h"
#include "grader/class/sheet/words.h"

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
    const char **titles; /* the header's cells, as words_letters makes them */
    size_t column_count;
    const char *encoding, *line_end;
    bool has_byte_order_mark;
    char separator;
};

/* Says how to read one kind of file. */
struct sheet_kind {
    const char *encoding; /* of a file with no byte order mark; NULL for UTF-8 */
    bool (*is_header)(const struct sheet *sheet, const void *context);
    const void *context;
    const char *complaint; /* if no row is the header */
};

const struct sheet *sheet_load(const char *path, struct sheet_kind kind, struct error *error);

/* titles is a list such as "email|emailaddress", the preferred one first. */
size_t sheet_column(const struct sheet *sheet, const char *titles);
bool sheet_has(const struct sheet *sheet, const char *titles);

size_t sheet_row_length(const struct sheet *sheet, size_t row);

/* As it is in the file; "" for a cell that the row lacks. */
const char *sheet_cell(const struct sheet *sheet, size_t row, size_t column);

/* Tidied, and without an apostrophe that guards it from a spreadsheet. */
const char *sheet_text(const struct sheet *sheet, size_t row, size_t column);

/* Moves *row to the next one with data, or returns false. Start it at the header. Empty rows are
 * passed over, and so is the header again, as when two files were pasted together. */
bool sheet_next_row(const struct sheet *sheet, size_t *row);

/* Fails if a row has more cells than the header has titles, or if a title among the columns is
 * there twice, since a value could then be read from the wrong place. */
bool sheet_check_shape(const struct sheet *sheet, const size_t *columns, size_t count,
                       struct error *error);

/* Puts the file and the row, as a spreadsheet numbers it, before the message. Returns false. */
bool sheet_error(const struct sheet *sheet, size_t row, struct error *error, const char *message);

/* If a spreadsheet has shortened this id to the like of 1.23457E+11, words that say so, else "". */
const char *sheet_id_damage(const char *id);

/* Turns UTF-8 into the encoding that the sheet was read from. */
bool sheet_encode(const struct sheet *sheet, struct text *csv, struct error *error);

/* Adds a cell as it is, quoted if it must be. */
void sheet_add_cell(struct text *out, const char *cell, char separator);

/* Untrusted text, so that no spreadsheet takes it for a formula. */
const char *sheet_guarded(const char *text);

/* Adds such text to a comma-separated file, and then what follows it: "," or "\n". */
void sheet_add_text(struct text *out, const char *text, const char *after);

/* For a file that people edit. Without the mark, Excel garbles accents and then saves them so. */
void sheet_mark_as_utf8(struct text *csv);

#endif
