#include "grader/class/sheet/sheet.h"

#include "grader/base/file.h"

#include <csv.h>
#include <stdlib.h>

#define FORMULA_STARTS "=+-@"

struct parsing {
    struct sheet *sheet;
    int previous_ending;
};

static size_t row_start(const struct sheet *sheet, size_t row)
{
    return row ? sheet->row_ends[row - 1] : 0;
}

static void take_cell(void *bytes, size_t length, void *context)
{
    struct sheet *sheet = ((struct parsing *)context)->sheet;
    sheet->cell_starts = memory_grow(sheet->cell_starts, sheet->cell_count, sizeof(uint32_t));
    sheet->cell_starts[sheet->cell_count++] = (uint32_t)sheet->cells.length;
    text_add_bytes(&sheet->cells, bytes, length);
    text_add_bytes(&sheet->cells, "", 1);
}

static bool row_is_open(const struct sheet *sheet)
{
    return sheet->cell_count > row_start(sheet, sheet->row_count);
}

static void take_row(int ending, void *context)
{
    struct parsing *parsing = context;
    struct sheet *sheet = parsing->sheet;
    bool second_half_of_crlf =
        ending == '\n' && parsing->previous_ending == '\r' && !row_is_open(sheet);
    parsing->previous_ending = ending;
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
    struct parsing parsing = {.sheet = sheet};
    struct csv_parser parser;
    if (csv_init(&parser, CSV_REPALL_NL) != 0)
        memory_exhausted();
    csv_set_delim(&parser, (unsigned char)sheet->separator);
    csv_set_space_func(&parser, is_never_space);
    csv_set_blk_size(&parser, length + 1);
    bool ok = csv_parse(&parser, bytes, length, take_cell, take_row, &parsing) == length;
    /* Strict only at the end: a lone quotation mark inside a cell does no harm. */
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    ok = csv_fini(&parser, take_cell, take_row, &parsing) == 0 && ok;
    if (row_is_open(sheet) || !ok)
        take_row(0, &parsing);
    csv_free(&parser);
    return ok;
}

static bool find_header(struct sheet *sheet, struct sheet_kind kind)
{
    for (size_t row = 0; row < sheet->row_count && row <= SHEET_ROWS_ABOVE_LIMIT; row++) {
        if (sheet_row_length(sheet, row) > SHEET_COLUMN_LIMIT)
            continue;
        sheet->header = row;
        sheet->column_count = sheet_row_length(sheet, row);
        sheet->titles = keep_new(sheet->column_count, sizeof *sheet->titles);
        for (size_t column = 0; column < sheet->column_count; column++)
            sheet->titles[column] = words_letters(words_shown(sheet_cell(sheet, row, column)));
        if (kind.is_header(sheet, kind.context))
            return true;
    }
    return false;
}

/* The right separator is the one under which the header has the most titles. Only a file's first
 * part is needed for that. */
static bool choose_separator(struct sheet *sheet, struct sheet_kind kind, const char *text)
{
    char best = '\0';
    size_t most = 0;
    for (const char *separator = ",;\t|"; *separator; separator++) {
        sheet->separator = *separator;
        parse(sheet, text, strnlen(text, 1 << 20));
        if (find_header(sheet, kind) && sheet->column_count > most) {
            most = sheet->column_count;
            best = *separator;
        }
    }
    sheet->separator = best;
    return best != '\0';
}

static const char *marked_encoding(const char *bytes, const char *otherwise)
{
    if (text_starts_with(bytes, "\xff\xfe"))
        return "UTF-16LE";
    if (text_starts_with(bytes, "\xfe\xff"))
        return "UTF-16BE";
    return otherwise && !text_starts_with(bytes, SHEET_BYTE_ORDER_MARK) ? otherwise : "UTF-8";
}

/* NULL unless the whole file is text in the sheet's encoding. The caller frees it. */
static char *decode(struct sheet *sheet, const struct text *file, struct error *error)
{
    const char *bytes = text_string(file), *end;
    size_t fitting = 0, length = 0;
    char *text =
        g_convert(bytes, (gssize)file->length, "UTF-8", sheet->encoding, &fitting, NULL, NULL);
    g_free(text);
    text = g_convert(bytes, (gssize)fitting, "UTF-8", sheet->encoding, NULL, &length, NULL);
    if (!text) {
        error_set(error, "--encoding takes a name such as windows-1252, not \"%s\"",
                  sheet->encoding);
    } else if (text_starts_with(bytes, "PK\3\4") || text_starts_with(bytes, "\xd0\xcf") ||
               strlen(text) < length) {
        error_set(error,
                  "%s is a workbook or another binary file, or is in UTF-16 and needs --encoding "
                  "utf-16le; save it as CSV in UTF-8",
                  sheet->path);
    } else if (!g_utf8_validate(text, -1, &end) || fitting < file->length) {
        /* The x stands for the bad byte, so that its row is the last. */
        const char *before = keep_format("%.*sx", (int)(end - text), text);
        sheet->separator = ',';
        parse(sheet, before, strlen(before));
        sheet_error(sheet, sheet->row_count - 1, error,
                    keep_format("a byte here is not %s. Save the file as CSV in UTF-8, or name its "
                                "encoding, as in --encoding windows-1252",
                                sheet->encoding));
    } else {
        return text;
    }
    g_free(text);
    return NULL;
}

static bool read_text(struct sheet *sheet, struct sheet_kind kind, const char *text,
                      struct error *error)
{
    sheet->has_byte_order_mark = text_starts_with(text, SHEET_BYTE_ORDER_MARK);
    sheet->line_end = strstr(text, "\r\n") ? "\r\n" : "\n";
    if (sheet->has_byte_order_mark)
        text += strlen(SHEET_BYTE_ORDER_MARK);
    if (!choose_separator(sheet, kind, text))
        return error_set(error, "%s: %s", sheet->path, kind.complaint);
    if (!parse(sheet, text, strlen(text)))
        return sheet_error(sheet, sheet->row_count - 1, error, "a quotation mark is never closed");
    return find_header(sheet, kind) || error_set(error, "%s: %s", sheet->path, kind.complaint);
}

const struct sheet *sheet_load(const char *path, struct sheet_kind kind, struct error *error)
{
    struct sheet *sheet = keep_new(1, sizeof *sheet);
    struct text file = {0};
    bool ok = file_read(path, SHEET_LIMIT_BYTES, &file, error);
    sheet->path = path;
    sheet->digest = digest_of(text_string(&file), file.length);
    sheet->encoding = marked_encoding(text_string(&file), kind.encoding);
    char *text = ok ? decode(sheet, &file, error) : NULL;
    text_free(&file);
    ok = text && read_text(sheet, kind, text, error);
    g_free(text);
    return ok ? sheet : NULL;
}

size_t sheet_column(const struct sheet *sheet, const char *titles)
{
    FOR_EACH(const char, title, list_split(titles, "|"))
        for (size_t column = 0; column < sheet->column_count; column++)
            if (strcmp(sheet->titles[column], title) == 0)
                return column;
    return SHEET_NO_COLUMN;
}

bool sheet_has(const struct sheet *sheet, const char *titles)
{
    return sheet_column(sheet, titles) != SHEET_NO_COLUMN;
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

const char *sheet_text(const struct sheet *sheet, size_t row, size_t column)
{
    const char *cell = sheet_cell(sheet, row, column);
    if (cell[0] == '\'' && cell[1] && strchr(FORMULA_STARTS "0123456789", cell[1]))
        cell++;
    return *cell ? words_tidy(cell) : "";
}

/* A table that was copied from a chat ends in a row of backticks. */
static bool is_blank(const char *cell)
{
    return !cell[strspn(cell, " \t\r\n`")];
}

static bool is_data(const struct sheet *sheet, size_t row)
{
    bool blank = true, repeats_header = true;
    for (size_t column = 0; column < sheet_row_length(sheet, row); column++) {
        const char *cell = sheet_cell(sheet, row, column);
        if (text_starts_with(cell, SHEET_BYTE_ORDER_MARK))
            cell += strlen(SHEET_BYTE_ORDER_MARK);
        blank &= is_blank(cell);
        repeats_header &= strcmp(cell, sheet_cell(sheet, sheet->header, column)) == 0;
    }
    return !blank && !repeats_header;
}

bool sheet_next_row(const struct sheet *sheet, size_t *row)
{
    while (++*row < sheet->row_count)
        if (is_data(sheet, *row))
            return true;
    return false;
}

bool sheet_check_shape(const struct sheet *sheet, const size_t *columns, size_t count,
                       struct error *error)
{
    for (size_t i = 0; i < count; i++)
        for (size_t other = 0; columns[i] != SHEET_NO_COLUMN && other < sheet->column_count;
             other++)
            if (other != columns[i] && strcmp(sheet->titles[other], sheet->titles[columns[i]]) == 0)
                return sheet_error(sheet, sheet->header, error,
                                   keep_format("two columns are called \"%s\"; rename one",
                                               sheet_text(sheet, sheet->header, other)));
    for (size_t row = sheet->header + 1; row < sheet->row_count; row++)
        for (size_t column = sheet->column_count; column < sheet_row_length(sheet, row); column++)
            if (!is_blank(sheet_cell(sheet, row, column)))
                return sheet_error(sheet, row, error,
                                   keep_format("\"%s\" is beyond the last title; a cell that holds "
                                               "the separator needs quotation marks",
                                               sheet_text(sheet, row, column)));
    return true;
}

bool sheet_error(const struct sheet *sheet, size_t row, struct error *error, const char *message)
{
    return error_set(error, "%s, row %zu: %s", sheet->path, row + 1, message);
}

const char *sheet_id_damage(const char *id)
{
    if (!g_ascii_isdigit(*id) || !words_fit("[0-9]?([.,]*([0-9]))e++([0-9])", id))
        return "";
    return keep_format("a spreadsheet has turned an id into %s, and its last digits are lost; "
                       "export the file again, or give the column the format Text",
                       id);
}

bool sheet_encode(const struct sheet *sheet, struct text *csv, struct error *error)
{
    size_t length = 0;
    char *encoded = g_convert(text_string(csv), (gssize)csv->length, sheet->encoding, "UTF-8", NULL,
                              &length, NULL);
    if (!encoded)
        return error_set(error, "cannot write a copy of %s in %s", sheet->path, sheet->encoding);
    csv->length = 0;
    text_add_bytes(csv, encoded, length);
    g_free(encoded);
    return true;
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

const char *sheet_guarded(const char *text)
{
    char first = text[strspn(text, " \t\r\n")];
    return first && strchr(FORMULA_STARTS, first) ? keep_format("'%s", text) : text;
}

void sheet_add_text(struct text *out, const char *text, const char *after)
{
    sheet_add_cell(out, sheet_guarded(text), ',');
    text_add(out, "%s", after);
}

void sheet_mark_as_utf8(struct text *csv)
{
    const char *rows = keep_text(csv);
    text_add(csv, "%s%s", g_str_is_ascii(rows) ? "" : SHEET_BYTE_ORDER_MARK, rows);
}
