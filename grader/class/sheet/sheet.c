/* Looking at a sheet's cells, and writing cells. */
#include "grader/class/sheet/sheet.h"

#include "grader/base/memory.h"
#include "grader/class/sheet/words.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>
#include <uniconv.h>

#define FORMULA_STARTS "=+-@"

size_t sheet_column(const struct sheet *sheet, const char *titles)
{
    for (size_t length; *titles; titles += length + (titles[length] == '|')) {
        length = strcspn(titles, "|");
        for (size_t column = 0; column < sheet->column_count; column++)
            if (strncmp(sheet->titles[column], titles, length) == 0 &&
                !sheet->titles[column][length])
                return column;
    }
    return SHEET_NO_COLUMN;
}

static size_t row_start(const struct sheet *sheet, size_t row)
{
    return row ? sheet->row_ends[row - 1] : 0;
}

size_t sheet_row_length(const struct sheet *sheet, size_t row)
{
    return row < sheet->row_count ? sheet->row_ends[row] - row_start(sheet, row) : 0;
}

const char *sheet_cell(const struct sheet *sheet, size_t row, size_t column)
{
    if (column >= sheet_row_length(sheet, row))
        return "";
    return sheet->cells.data + sheet->cell_starts[row_start(sheet, row) + column];
}

char *sheet_text(const struct sheet *sheet, size_t row, size_t column)
{
    const char *cell = sheet_cell(sheet, row, column);
    bool guarded = cell[0] == '\'' && cell[1] && strchr(FORMULA_STARTS "0123456789", cell[1]);
    return *cell ? words_tidy(cell + guarded) : text_copy("");
}

/* A table that was copied from a chat ends in a row of backticks. */
static bool is_blank(const char *cell)
{
    return !cell[strspn(cell, " \t\r\n`")];
}

bool sheet_is_data(const struct sheet *sheet, size_t row)
{
    bool blank = true, repeats_header = true;
    for (size_t column = 0; column < sheet_row_length(sheet, row); column++) {
        const char *cell = sheet_cell(sheet, row, column);
        cell += text_starts_with(cell, SHEET_BYTE_ORDER_MARK) ? strlen(SHEET_BYTE_ORDER_MARK) : 0;
        blank &= is_blank(cell);
        repeats_header &= strcmp(cell, sheet_cell(sheet, sheet->header, column)) == 0;
    }
    return !blank && !repeats_header;
}

bool sheet_check_shape(const struct sheet *sheet, const size_t *columns, size_t count,
                       struct error *error)
{
    for (size_t i = 0; i < count; i++)
        for (size_t other = 0; columns[i] != SHEET_NO_COLUMN && other < sheet->column_count;
             other++)
            if (other != columns[i] && strcmp(sheet->titles[other], sheet->titles[columns[i]]) == 0)
                return sheet_error(sheet, sheet->header, error,
                                   "two columns are called \"%s\"; rename one",
                                   sheet_cell(sheet, sheet->header, other));
    for (size_t row = sheet->header + 1; row < sheet->row_count; row++)
        for (size_t column = sheet->column_count; column < sheet_row_length(sheet, row); column++)
            if (!is_blank(sheet_cell(sheet, row, column)))
                return sheet_error(sheet, row, error,
                                   "\"%s\" is beyond the last title; a cell that holds the "
                                   "separator needs quotation marks",
                                   sheet_cell(sheet, row, column));
    return true;
}

bool sheet_error(const struct sheet *sheet, size_t row, struct error *error, const char *format,
                 ...)
{
    struct text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&message, format, arguments);
    va_end(arguments);
    error_set(error, "%s, row %zu: %s", sheet->path, row + 1, message.data);
    text_free(&message);
    return false;
}

void sheet_encode(const struct sheet *sheet, struct text *csv)
{
    size_t length = 0;
    char *encoded =
        u8_conv_to_encoding(sheet->encoding, iconveh_question_mark,
                            (const uint8_t *)text_string(csv), csv->length, NULL, NULL, &length);
    if (!encoded)
        abort();
    csv->length = 0;
    text_add_bytes(csv, encoded, length);
    free(encoded);
}

void sheet_add_cell(struct text *out, const char *cell, char separator)
{
    size_t length = strlen(cell);
    /* A semicolon is the separator wherever a comma is the decimal mark. */
    if (!strpbrk(cell, "\"\r\n;") && !strchr(cell, separator)) {
        text_add_bytes(out, cell, length);
        return;
    }
    size_t size = csv_write(NULL, 0, cell, length);
    char *quoted = memory_new(size, 1);
    text_add_bytes(out, quoted, csv_write(quoted, size, cell, length));
    free(quoted);
}

char *sheet_guarded(const char *text)
{
    char first = text[strspn(text, " \t\r\n")];
    return text_format("%s%s", first && strchr(FORMULA_STARTS, first) ? "'" : "", text);
}

void sheet_add_text(struct text *out, const char *text, const char *after)
{
    char *guarded = sheet_guarded(text);
    sheet_add_cell(out, guarded, ',');
    text_add(out, "%s", after);
    free(guarded);
}
