#include "grader/class/results/sheet.h"

#include "grader/base/memory.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>

struct reading {
    struct sheet *sheet;
    struct sheet_row row;
    int previous_ending;
};

static void append(struct sheet_row *row, char *cell)
{
    row->cells = memory_grow(row->cells, row->count, sizeof *row->cells);
    row->cells[row->count++] = cell;
}

static void take_cell(void *bytes, size_t length, void *context)
{
    append(&((struct reading *)context)->row,
           text_format("%.*s", (int)length, length > 0 ? (const char *)bytes : ""));
}

static void take_row(int ending, void *context)
{
    struct reading *reading = context;
    struct sheet *sheet = reading->sheet;
    bool second_half_of_crlf =
        ending == '\n' && reading->previous_ending == '\r' && reading->row.count == 0;
    reading->previous_ending = ending;
    if (second_half_of_crlf)
        return;
    sheet->rows = memory_grow(sheet->rows, sheet->count, sizeof *sheet->rows);
    sheet->rows[sheet->count++] = reading->row;
    reading->row = (struct sheet_row){0};
}

static int is_never_space(unsigned char c)
{
    (void)c;
    return 0;
}

bool sheet_parse(struct sheet *sheet, const char *bytes, size_t length, char separator)
{
    *sheet = (struct sheet){.separator = separator};
    struct reading reading = {.sheet = sheet};
    struct csv_parser parser;
    if (csv_init(&parser, CSV_REPALL_NL) != 0)
        abort();
    csv_set_delim(&parser, (unsigned char)separator);
    csv_set_space_func(&parser, is_never_space);
    bool ok = csv_parse(&parser, bytes, length, take_cell, take_row, &reading) == length;
    /* Strict only at the end: a stray quotation mark inside a cell does no harm. */
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    ok = csv_fini(&parser, take_cell, take_row, &reading) == 0 && ok;
    if (reading.row.count > 0)
        take_row(0, &reading);
    csv_free(&parser);
    return ok;
}

void sheet_free(struct sheet *sheet)
{
    for (size_t row = 0; row < sheet->count; row++) {
        for (size_t column = 0; column < sheet->rows[row].count; column++)
            free(sheet->rows[row].cells[column]);
        free(sheet->rows[row].cells);
    }
    free(sheet->rows);
    *sheet = (struct sheet){0};
}

const char *sheet_cell(const struct sheet *sheet, size_t row, size_t column)
{
    return row < sheet->count && column < sheet->rows[row].count ? sheet->rows[row].cells[column]
                                                                 : "";
}

void sheet_set(struct sheet *sheet, size_t row, size_t column, const char *value)
{
    while (sheet->rows[row].count <= column)
        append(&sheet->rows[row], text_copy(""));
    free(sheet->rows[row].cells[column]);
    sheet->rows[row].cells[column] = text_copy(value);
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

void sheet_add_text(struct text *out, const char *text)
{
    char first = text[strspn(text, " \t\r\n")];
    char *guarded = text_format("%s%s", first && strchr("=+-@", first) ? "'" : "", text);
    sheet_add_cell(out, guarded, ',');
    free(guarded);
}
