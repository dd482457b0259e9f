/* From a file's bytes to its cells, and the search for its header. */
#include "grader/base/file.h"
#include "grader/base/memory.h"
#include "grader/class/sheet/sheet.h"
#include "grader/class/sheet/words.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>
#include <uniconv.h>
#include <unistr.h>

struct reading {
    struct sheet *sheet;
    int previous_ending;
};

static void take_cell(void *bytes, size_t length, void *context)
{
    struct sheet *sheet = ((struct reading *)context)->sheet;
    sheet->cell_starts = memory_grow(sheet->cell_starts, sheet->cell_count, sizeof(uint32_t));
    sheet->cell_starts[sheet->cell_count++] = (uint32_t)sheet->cells.length;
    text_add_bytes(&sheet->cells, bytes, length);
    text_add_bytes(&sheet->cells, "", 1);
}

static bool row_is_open(const struct sheet *sheet)
{
    return sheet->cell_count > (sheet->row_count ? sheet->row_ends[sheet->row_count - 1] : 0);
}

static void take_row(int ending, void *context)
{
    struct reading *reading = context;
    struct sheet *sheet = reading->sheet;
    bool second_half_of_crlf =
        ending == '\n' && reading->previous_ending == '\r' && !row_is_open(sheet);
    reading->previous_ending = ending;
    if (second_half_of_crlf)
        return;
    sheet->row_ends = memory_grow(sheet->row_ends, sheet->row_count, sizeof(uint32_t));
    sheet->row_ends[sheet->row_count++] = (uint32_t)sheet->cell_count;
}

static int is_never_space(unsigned char c)
{
    (void)c;
    return 0;
}

/* Keeps every row and every space. False if a quotation mark is never closed. */
static bool parse(struct sheet *sheet, const char *bytes, size_t length)
{
    sheet->cells.length = sheet->cell_count = sheet->row_count = 0;
    struct reading reading = {.sheet = sheet};
    struct csv_parser parser;
    if (csv_init(&parser, CSV_REPALL_NL) != 0)
        abort();
    csv_set_delim(&parser, (unsigned char)sheet->separator);
    csv_set_space_func(&parser, is_never_space);
    csv_set_blk_size(&parser, length + 1);
    bool ok = csv_parse(&parser, bytes, length, take_cell, take_row, &reading) == length;
    /* Strict only at the end: a stray quotation mark inside a cell does no harm. */
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    ok = csv_fini(&parser, take_cell, take_row, &reading) == 0 && ok;
    if (row_is_open(sheet) || !ok)
        take_row(0, &reading);
    csv_free(&parser);
    return ok;
}

static void free_titles(struct sheet *sheet)
{
    for (size_t i = 0; i < sheet->column_count; i++)
        free(sheet->titles[i]);
    free(sheet->titles);
    sheet->titles = NULL;
    sheet->column_count = 0;
}

static bool find_header(struct sheet *sheet, struct sheet_kind kind)
{
    for (size_t row = 0; row < sheet->row_count && row <= SHEET_ROWS_ABOVE_LIMIT; row++) {
        if (sheet_row_length(sheet, row) > SHEET_COLUMN_LIMIT)
            continue;
        free_titles(sheet);
        sheet->header = row;
        sheet->column_count = sheet_row_length(sheet, row);
        sheet->titles = memory_new(sheet->column_count, sizeof *sheet->titles);
        for (size_t column = 0; column < sheet->column_count; column++)
            sheet->titles[column] = words_key(sheet_cell(sheet, row, column));
        if (kind.is_header(sheet, kind.context))
            return true;
    }
    return false;
}

/* The right separator is the one under which the header has the most titles. Only a file's first
 * part is needed for that. */
static bool choose_separator(struct sheet *sheet, struct sheet_kind kind, const char *bytes,
                             size_t length)
{
    enum {
        PART_BYTES = 1 << 20
    };
    char best = '\0';
    size_t most = 0;
    for (const char *separator = ",;\t|"; *separator; separator++) {
        sheet->separator = *separator;
        parse(sheet, bytes, length < PART_BYTES ? length : PART_BYTES);
        if (find_header(sheet, kind) && sheet->column_count > most) {
            most = sheet->column_count;
            best = *separator;
        }
    }
    sheet->separator = best;
    return best != '\0';
}

/* Blackboard exports UTF-16, and Excel's plain "CSV" is Windows-1252. */
static const char *encoding_of(const struct text *file)
{
    const char *bytes = text_string(file);
    if (text_starts_with(bytes, "\xff\xfe") || text_starts_with(bytes, "\xfe\xff"))
        return *bytes == '\xff' ? "UTF-16LE" : "UTF-16BE";
    return u8_check((const uint8_t *)bytes, file->length) ? "WINDOWS-1252" : "UTF-8";
}

static bool read_text(struct sheet *sheet, struct sheet_kind kind, const char *text, size_t length,
                      struct error *error)
{
    size_t mark = strlen(SHEET_BYTE_ORDER_MARK);
    if (memchr(text, '\0', length))
        return error_set(error, "%s is a workbook or another binary file; save it as CSV in UTF-8",
                         sheet->path);
    sheet->has_byte_order_mark = length >= mark && memcmp(text, SHEET_BYTE_ORDER_MARK, mark) == 0;
    sheet->line_end = memmem(text, length, "\r\n", 2) ? "\r\n" : "\n";
    text += sheet->has_byte_order_mark ? mark : 0;
    length -= sheet->has_byte_order_mark ? mark : 0;
    if (!choose_separator(sheet, kind, text, length))
        return error_set(error, "%s: %s", sheet->path, kind.complaint);
    if (!parse(sheet, text, length))
        return sheet_error(sheet, sheet->row_count - 1, error, "a quotation mark is never closed");
    return find_header(sheet, kind) || error_set(error, "%s: %s", sheet->path, kind.complaint);
}

bool sheet_load(const char *path, struct sheet_kind kind, struct sheet *sheet, struct error *error)
{
    *sheet = (struct sheet){.path = path};
    struct text file = {0};
    bool ok = file_read(path, SHEET_LIMIT_BYTES, &file, error);
    sheet->digest = digest_of(text_string(&file), file.length);
    sheet->encoding = encoding_of(&file);
    size_t length = 0;
    char *text =
        (char *)u8_conv_from_encoding(sheet->encoding, iconveh_question_mark, text_string(&file),
                                      file.length, NULL, NULL, &length);
    text_free(&file);
    ok = ok && (text ? read_text(sheet, kind, text, length, error)
                     : error_system(error, "cannot read %s as %s", path, sheet->encoding));
    free(text);
    return ok;
}

void sheet_free(struct sheet *sheet)
{
    free_titles(sheet);
    text_free(&sheet->cells);
    free(sheet->cell_starts);
    free(sheet->row_ends);
    *sheet = (struct sheet){0};
}
