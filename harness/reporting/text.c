/* A report as text: for a terminal, and as Markdown. */
#include "harness/reporting/document.h"
#include "harness/reporting/output.h"

#include <string.h>

enum {
    WIDEST_COLUMN = 72, /* a longer cell pushes only its own line along */
    COLUMN_GAP = 2,
};

/* One for each character of UTF-8. */
static int width_of(const char *string)
{
    int width = 0;
    for (; string && *string; string++)
        width += ((unsigned char)*string & 0xc0) != 0x80;
    return width;
}

static int width_of_cell(struct bl_phrase cell)
{
    return width_of(cell.own.text) + width_of(cell.quoted);
}

/* Spaces are owed until there is something to write after them, so that no line ends in any. */
static void write_aligned_row(const struct bl_table *table, const struct bl_comparison *row,
                              const int *widths, FILE *out)
{
    int owed = 0;
    for (size_t i = 0; i < table->column_count; i++) {
        struct bl_phrase cell = bl_cell(table->report, row, table->columns[i]);
        int width = width_of_cell(cell), padding = widths[i] > width ? widths[i] - width : 0;
        int before = bl_holds_words(table->columns[i]) ? 0 : padding;
        /* Why a case was not judged comes straight after that, with no empty columns between. */
        if (row && row->rung == BL_NOT_JUDGED && table->columns[i] == BL_COLUMN_DETAIL)
            owed = COLUMN_GAP;
        owed += before;
        if (width > 0) {
            fprintf(out, "%*s%s%s", owed, "", cell.own.text, cell.quoted ? cell.quoted : "");
            owed = 0;
        }
        owed += padding - before + COLUMN_GAP;
    }
    fputc('\n', out);
}

static void write_aligned_table(const struct bl_table *table, FILE *out)
{
    int widths[BL_COLUMN_COUNT];
    for (size_t i = 0; i < table->column_count; i++) {
        widths[i] = width_of_cell(bl_cell(table->report, NULL, table->columns[i]));
        for (size_t row = 0; row < table->row_count; row++) {
            int width = width_of_cell(bl_cell(table->report, &table->rows[row], table->columns[i]));
            if (width > widths[i] && width <= WIDEST_COLUMN)
                widths[i] = width;
        }
    }
    write_aligned_row(table, NULL, widths, out);
    for (size_t row = 0; row < table->row_count; row++)
        write_aligned_row(table, &table->rows[row], widths, out);
}

static void write_as_it_is(const char *text, FILE *out)
{
    fputs(text, out);
}

void bl_write_text(const struct bl_report *report, FILE *out)
{
    static const struct bl_markup plain = {"", "", "\n", "", write_as_it_is, write_aligned_table};
    bl_write_document(report, &plain, out);
}

/* Users' text goes in a code span. Escaping would not do: a forge still makes links and mentions
 * of escaped text. The span's fence is longer than any run of backticks inside it. */
static void write_code_span(const char *text, const char *bar, FILE *out)
{
    size_t longest = 0;
    for (const char *run = text; (run = strchr(run, '`')); run += strspn(run, "`"))
        if (strspn(run, "`") > longest)
            longest = strspn(run, "`");
    for (size_t i = 0; i <= longest; i++)
        fputc('`', out);
    const char *space = longest > 0 || !*text ? " " : "";
    fputs(space, out);
    for (; *text; text++) {
        if (*text == '|')
            fputs(bar, out);
        else
            fputc(*text, out);
    }
    fputs(space, out);
    for (size_t i = 0; i <= longest; i++)
        fputc('`', out);
}

static void quote_in_markdown(const char *text, FILE *out)
{
    write_code_span(text, "|", out);
}

static void write_markdown_row(const struct bl_table *table, const struct bl_comparison *row,
                               FILE *out)
{
    for (size_t i = 0; i < table->column_count; i++) {
        struct bl_phrase cell = bl_cell(table->report, row, table->columns[i]);
        fprintf(out, "| %s", cell.own.text);
        if (cell.quoted)
            write_code_span(cell.quoted, "\\|", out); /* a bare bar would end the cell */
        fputc(' ', out);
    }
    fputs("|\n", out);
}

static void write_markdown_table(const struct bl_table *table, FILE *out)
{
    write_markdown_row(table, NULL, out);
    for (size_t i = 0; i < table->column_count; i++)
        fputs(bl_holds_words(table->columns[i]) ? "|---" : "|--:", out);
    fputs("|\n", out);
    for (size_t row = 0; row < table->row_count; row++)
        write_markdown_row(table, &table->rows[row], out);
}

void bl_write_markdown(const struct bl_report *report, FILE *out)
{
    static const struct bl_markup markdown = {
        "", "- ", "\n", "", quote_in_markdown, write_markdown_table};
    bl_write_document(report, &markdown, out);
}
