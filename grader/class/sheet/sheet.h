/* What people type and spreadsheets save: words, times and CSV files. */
#ifndef GRADER_CLASS_SHEET_SHEET_H
#define GRADER_CLASS_SHEET_SHEET_H

#include "grader/class/keep.h"

/* Names, titles and numbers as people type them. Only words_shown takes bytes that may not be
 * UTF-8. */

/* Any bytes as one line of harmless UTF-8 in Unicode's composed form, cut short if very long. */
const char *words_shown(const char *raw);

/* Harmless and composed, with one plain space between words and none around them. */
const char *words_tidy(const char *string);

/* Equal for two strings that differ only in letter case, Unicode form or the width of a gap. */
const char *words_exact(const char *string);

/* For sorting and searching: "Lefèvre, ŁUKASZ" becomes "lefevre lukasz". */
const char *words_folded(const char *string);

/* Folded and run together, as "lefevrelukasz". Titles are compared so. */
const char *words_letters(const char *string);

/* Whether the whole string fits a regular expression, in any letter case. It may be any bytes. */
bool words_fit(const char *pattern, const char *string);

/* The same, giving NULL or else what each of the groups 1 to 7 held, which may be "". */
const char *const *words_match(const char *pattern, const char *string);

/* Takes "-2.5", "+2,5" and a typographic minus. "1.250" is a thousand times more in some countries,
 * so it is refused unless that would be above most. */
bool words_number(const char *string, double most, double *value);

/* "85", "76.5", or "" for NAN. */
const char *score_text(double score);

/* A date and time on the course's own clock. It is held as seconds since 1970 on that clock, and 0
 * means unknown. */

enum {
    DAY_S = 24 * 60 * 60,
};

/* When something happened, as closely as it is known. */
struct time_span {
    int64_t earliest_s, latest_s;
};

/* Takes 2026-03-01, "2026-03-01 17:00", "2026-03-01 17:00:30" (or with a T) and Blackboard's
 * 2026-03-01-17-00-30. A day or a minute stands for its last second. 0 for anything else. */
int64_t timestamp_parse(const char *string);

/* Also takes what platforms and spreadsheets write, such as "Wednesday, 4 March 2026, 7:00 PM". The
 * span covers every reading: a date alone is a whole day, and 03/04/2026 runs from March to April.
 * A time that states its offset is moved to the course's zone. If that is NULL, it may be any hour
 * that a clock could then show. {0} if the text cannot be read. */
struct time_span timestamp_read(const char *string, GTimeZone *zone);

/* "2026-03-01 17:00:30", or "" if it is unknown. */
const char *timestamp_text(int64_t time_s);

/* A CSV file as people really save it: with any common separator and line end, and with a title or
 * empty rows around the table. Rows count from 0, and from the top of the file. */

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
    struct error *error; /* for all that goes wrong with it */
    const char *digest;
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
    int last_ending; /* while it is being parsed */
};

/* encoding is for a file with no byte order mark, and NULL means UTF-8. The header is the first row
 * with one of each of some lists of titles, as in "id|name&time|date"; a line break begins another
 * such choice. If no row is, the error has the complaint. */
const struct sheet *sheet_load(const char *path, const char *encoding, const char *header,
                               const char *complaint, struct error *error);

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
bool sheet_check_shape(const struct sheet *sheet, const size_t *columns, size_t count);

/* Puts the file and the row, as a spreadsheet numbers it, before the message. Returns false. */
bool sheet_error(const struct sheet *sheet, size_t row, const char *message);

/* If a spreadsheet has shortened this id to the like of 1.23457E+11, words that say so, else "". */
const char *sheet_id_damage(const char *id);

/* Turns UTF-8 into the encoding that the sheet was read from. */
bool sheet_encode(const struct sheet *sheet, struct text *csv);

/* Adds a cell as it is, quoted if it must be. */
void sheet_add_cell(struct text *out, const char *cell, char separator);

/* Untrusted text, so that no spreadsheet takes it for a formula. */
const char *sheet_guarded(const char *text);

/* Adds a comma-separated row of such texts, which end in NULL. */
void sheet_add_row(struct text *out, const char *const *cells);
#define SHEET_ADD_ROW(out, ...) sheet_add_row(out, (const char *const[]){__VA_ARGS__, NULL})

/* For a file that people edit. Without the mark, Excel garbles accents and then saves them so. */
void sheet_mark_as_utf8(struct text *csv);

#endif
