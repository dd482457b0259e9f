#include "grader/class/sheet/sheet.h"

#include <csv.h>

#define FORMULA_STARTS "=+-@"

static size_t row_start(const struct sheet *sheet, size_t row)
{
    return row ? sheet->row_ends[row - 1] : 0;
}

static void take_cell(void *bytes, size_t length, void *context)
{
    struct sheet *sheet = context;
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
    struct sheet *sheet = context;
    bool second_half_of_crlf = ending == '\n' && sheet->last_ending == '\r' && !row_is_open(sheet);
    sheet->last_ending = ending;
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
    sheet->last_ending = 0;
    struct csv_parser parser;
    if (csv_init(&parser, CSV_REPALL_NL) != 0)
        memory_exhausted();
    csv_set_delim(&parser, (unsigned char)sheet->separator);
    csv_set_space_func(&parser, is_never_space);
    csv_set_blk_size(&parser, length + 1);
    bool ok = csv_parse(&parser, bytes, length, take_cell, take_row, sheet) == length;
    /* Strict only at the end: a lone quotation mark inside a cell does no harm. */
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    ok = csv_fini(&parser, take_cell, take_row, sheet) == 0 && ok;
    if (row_is_open(sheet) || !ok)
        take_row(0, sheet);
    csv_free(&parser);
    return ok;
}

/* A title above the table may well be "Student", but then a wider row follows. */
static bool is_header(const struct sheet *sheet, const char *header)
{
    FOR_EACH(const char, choice, list_split(header, "\n")) {
        bool fits = sheet->column_count > 1 || sheet_row_length(sheet, sheet->header + 1) <= 1;
        FOR_EACH(const char, titles, list_split(choice, "&"))
            fits &= sheet_has(sheet, titles);
        if (fits)
            return true;
    }
    return false;
}

static bool find_header(struct sheet *sheet, const char *header)
{
    for (size_t row = 0; row < sheet->row_count && row <= SHEET_ROWS_ABOVE_LIMIT; row++) {
        if (sheet_row_length(sheet, row) > SHEET_COLUMN_LIMIT)
            continue;
        sheet->header = row;
        sheet->column_count = sheet_row_length(sheet, row);
        sheet->titles = keep_new(sheet->column_count, sizeof *sheet->titles);
        for (size_t column = 0; column < sheet->column_count; column++)
            sheet->titles[column] = words_letters(words_shown(sheet_cell(sheet, row, column)));
        if (is_header(sheet, header))
            return true;
    }
    return false;
}

/* The right separator is the one under which the header has the most titles. Only a file's first
 * part is needed for that. */
static bool choose_separator(struct sheet *sheet, const char *header, const char *text)
{
    char best = '\0';
    size_t most = 0;
    for (const char *separator = ",;\t|"; *separator; separator++) {
        sheet->separator = *separator;
        parse(sheet, text, strnlen(text, 1 << 20));
        if (find_header(sheet, header) && sheet->column_count > most) {
            most = sheet->column_count;
            best = *separator;
        }
    }
    sheet->separator = best;
    return best != '\0';
}

/* Sets *text to the file in UTF-8, or as much of it as fits the encoding. The caller frees it. */
static bool decode(struct sheet *sheet, const struct text *file, char **text)
{
    const char *bytes = text_string(file), *end;
    size_t fitting = 0, length = 0;
    if (text_starts_with(bytes, "\xff\xfe") || text_starts_with(bytes, "\xfe\xff"))
        sheet->encoding = *bytes == '\xff' ? "UTF-16LE" : "UTF-16BE";
    else if (text_starts_with(bytes, SHEET_BYTE_ORDER_MARK) || !sheet->encoding)
        sheet->encoding = "UTF-8";
    const char *encoding = sheet->encoding;
    g_free(g_convert(bytes, (gssize)file->length, "UTF-8", encoding, &fitting, NULL, NULL));
    *text = g_convert(bytes, (gssize)fitting, "UTF-8", encoding, NULL, &length, NULL);
    if (!*text)
        return error_set(sheet->error, "--encoding takes a name such as latin1, not \"%s\"",
                         encoding);
    if (strlen(*text) < length || text_starts_with(bytes, "\xd0\xcf\x11"))
        return error_set(
            sheet->error,
            "%s is a workbook or not text; save it as CSV in UTF-8, or give --encoding",
            sheet->path);
    if (g_utf8_validate(*text, -1, &end) && fitting == file->length)
        return true;
    /* The x stands for the bad byte, so that its row is the last. */
    const char *before = keepf("%.*sx", (int)(end - *text), *text);
    parse(sheet, before, strlen(before));
    const char *advice =
        "Save the file in UTF-8, or name its encoding, as in --encoding windows-1252";
    return sheet_error(sheet, sheet->row_count - 1,
                       keepf("a byte here is not %s. %s", encoding, advice));
}

const struct sheet *sheet_load(const char *path, const char *encoding, const char *header,
                               const char *complaint, struct error *error)
{
    struct sheet *sheet = KEEP(struct sheet, path, error, .encoding = encoding, .separator = ',');
    SCOPED_TEXT file = {0};
    SCOPED char *whole = NULL;
    bool ok = file_read(path, SHEET_LIMIT_BYTES, &file, error) && decode(sheet, &file, &whole);
    if (!ok)
        return NULL;
    sheet->digest = keep_digest(whole);
    sheet->has_byte_order_mark = text_starts_with(whole, SHEET_BYTE_ORDER_MARK);
    sheet->line_end = strstr(whole, "\r\n") ? "\r\n" : "\n";
    const char *text = sheet->has_byte_order_mark ? g_utf8_next_char(whole) : whole;
    ok = choose_separator(sheet, header, text) &&
         (parse(sheet, text, strlen(text)) ||
          sheet_error(sheet, sheet->row_count - 1, "a quotation mark is never closed")) &&
         find_header(sheet, header);
    return ok || error_set(error, "%s: %s", path, complaint) ? sheet : NULL;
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

bool sheet_check_shape(const struct sheet *sheet, const size_t *columns, size_t count)
{
    const char *const *titles = sheet->titles;
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; columns[i] != SHEET_NO_COLUMN && k < sheet->column_count; k++)
            if (k != columns[i] && strcmp(titles[k], titles[columns[i]]) == 0)
                return sheet_error(sheet, sheet->header,
                                   keepf("two columns are called \"%s\"; rename one", titles[k]));
    const char *advice = "is beyond the last title; a cell that holds the separator needs quotes";
    for (size_t row = sheet->header + 1; row < sheet->row_count; row++)
        for (size_t k = sheet->column_count; k < sheet_row_length(sheet, row); k++)
            if (!is_blank(sheet_cell(sheet, row, k)))
                return sheet_error(sheet, row,
                                   keepf("\"%s\" %s", sheet_text(sheet, row, k), advice));
    return true;
}

bool sheet_error(const struct sheet *sheet, size_t row, const char *message)
{
    return error_set(sheet->error, "%s, row %zu: %s", sheet->path, row + 1, message);
}

const char *sheet_id_damage(const char *id)
{
    if (!g_ascii_isdigit(*id) || !words_fit("\\d([.,]\\d*)?e\\+\\d+", id))
        return "";
    return keepf("a spreadsheet has turned an id into %s, and its last digits are lost; "
                 "export the file again, or give the column the format Text",
                 id);
}

bool sheet_encode(const struct sheet *sheet, struct text *csv)
{
    size_t length = 0;
    SCOPED char *bytes = g_convert(csv->data, -1, sheet->encoding, "UTF-8", NULL, &length, NULL);
    csv->length = 0;
    text_add_bytes(csv, bytes, length);
    return bytes || error_set(sheet->error, "cannot write %s in %s", sheet->path, sheet->encoding);
}

void sheet_add_cell(struct text *out, const char *cell, char separator)
{
    /* A semicolon is the separator wherever a comma is the decimal mark. */
    bool is_plain = !strpbrk(cell, "\"\r\n;") && !strchr(cell, separator);
    g_autoptr(GString) quoted = g_string_new(cell);
    g_string_replace(quoted, "\"", "\"\"", 0);
    text_add(out, is_plain ? "%s" : "\"%s\"", quoted->str);
}

const char *sheet_guarded(const char *text)
{
    char first = text[strspn(text, " \t\r\n")];
    return first && strchr(FORMULA_STARTS, first) ? keepf("'%s", text) : text;
}

void sheet_add_row(struct text *out, const char *const *cells)
{
    for (; *cells; cells++) {
        sheet_add_cell(out, sheet_guarded(*cells), ',');
        text_add(out, cells[1] ? "," : "\n");
    }
}

void sheet_mark_as_utf8(struct text *csv)
{
    const char *rows = keep_text(csv);
    text_add(csv, "%s%s", g_str_is_ascii(rows) ? "" : SHEET_BYTE_ORDER_MARK, rows);
}
