/* A report for a terminal or a plain text file. */
#include "grader/engine/report.h"

enum {
    WIDTH = 80,
    QUOTED_LINES = 40,
    BRIEF_ERROR_LINES = 12,
    BRIEF_QUOTED_LINES = 2,
};

struct palette {
    const char *bold, *good, *bad, *faint, *plain;
};

static size_t columns_of(const char *text, size_t length)
{
    size_t columns = 0;
    for (size_t i = 0; i < length; i++)
        columns += (text[i] & 0xc0) != 0x80;
    return columns;
}

void report_add_wrapped(struct text *out, const char *text, int indent)
{
    size_t column = (size_t)indent, spaces = 0;
    while (*text) {
        size_t length = strcspn(text, " \n"), columns = columns_of(text, length);
        if (length > 0 && column > (size_t)indent && column + spaces + columns > WIDTH) {
            text_add(out, "\n%*s", indent, "");
            column = (size_t)indent;
            spaces = 0;
        }
        text_add(out, "%*s%.*s", (int)spaces, "", (int)length, text);
        column += spaces + columns;
        text += length;
        spaces = strspn(text, " ");
        text += spaces;
        if (*text == '\n') {
            text_add(out, "\n%*s", indent, "");
            column = (size_t)indent;
            spaces = 0;
            text++;
        }
    }
    text_add(out, "\n");
}

static void add_heading(const struct report *report, const struct palette *palette,
                        struct text *out)
{
    SCOPED_STRING title = text_format("Exercise %d: %s", report->exercise, report->title);
    SCOPED_STRING score = report_has_score(report)
                              ? text_format("%d/%d", report->score, report->max_score)
                              : text_copy("not graded");
    int gap = WIDTH - (int)(columns_of(title, strlen(title)) + strlen(score));
    text_add(out, "%s%s%*s%s%s%s\n\n", palette->bold, title, gap > 1 ? gap : 1, "",
             report->status == REPORT_PASSED ? palette->good : palette->bad, score, palette->plain);
}

/* As many whole words of the first line as fit, and "..." if there was more. */
static void add_shortened(struct text *out, const char *text, int indent)
{
    size_t room = (size_t)(WIDTH - indent), length = strcspn(text, "\n");
    bool whole = !text[length] && columns_of(text, length) <= room;
    while (!whole && length > 0 &&
           (columns_of(text, length) + strlen(" ...") > room || !strchr(" \n", text[length])))
        length--;
    text_add(out, "%.*s%s\n", (int)length, text, whole ? "" : " ...");
}

static void add_checks(const struct report *report, const struct palette *palette, bool brief,
                       struct text *out)
{
    int id_width = 0;
    for (size_t i = 0; i < report->check_count; i++)
        if ((int)strlen(report->checks[i].id) > id_width)
            id_width = (int)strlen(report->checks[i].id);
    int indent = id_width + (int)strlen("  x   ");
    bool one_shown = false;
    for (size_t i = 0; i < report->check_count; i++) {
        const struct report_check *check = &report->checks[i];
        text_add(out, "  %s%s %-*s%s  ", check->passed ? palette->good : palette->bad,
                 check->passed ? "✓" : "✗", id_width, check->id, palette->plain);
        if (brief && (one_shown || !report_needs_mending(check))) {
            add_shortened(out, check->message, indent);
            continue;
        }
        one_shown = true;
        report_add_wrapped(out, check->message, indent);
        if (!check->passed)
            text_add(out, "%*s%s%d of %d points; read %s%s\n", indent, "", palette->faint,
                     check->points, check->max_points, check->chapter, palette->plain);
    }
}

/* The bar keeps what others wrote from passing for a line of the report. */
static void add_quoted(const char *heading, const char *text, int most_lines,
                       const struct palette *palette, struct text *out)
{
    if (!*text)
        return;
    text_add(out, "\n%s%s%s\n", palette->faint, heading, palette->plain);
    for (int lines = 0; *text && lines < most_lines; lines++) {
        size_t length = strcspn(text, "\n");
        text_add(out, "  | %.*s\n", (int)length, text);
        text += length + (text[length] == '\n');
    }
    if (*text)
        text_add(out, "  | ...\n");
}

static void write_report(const struct report *report, bool colour, bool brief, struct text *out)
{
    static const struct palette coloured = {"\033[1m", "\033[32m", "\033[31m", "\033[2m",
                                            "\033[0m"};
    static const struct palette plain = {"", "", "", "", ""};
    const struct palette *palette = colour ? &coloured : &plain;
    bool ran = report->status != REPORT_COMPILE_ERROR && report_has_score(report);

    add_heading(report, palette, out);
    if (*report->message) {
        text_add(out, "  ");
        report_add_wrapped(out, report->message, 2);
        text_add(out, "%s", ran ? "\n" : "");
    }
    if (ran)
        add_checks(report, palette, brief, out);
    int lines = QUOTED_LINES;
    if (brief)
        lines = ran ? BRIEF_QUOTED_LINES : BRIEF_ERROR_LINES;
    add_quoted(report->status != REPORT_COMPILE_ERROR
                   ? "The compiler said this, which costs no points:"
                   : "The compiler said:",
               report->diagnostics, lines, palette, out);
    add_quoted("Your code printed this. Printing neither earns nor costs points:", report->output,
               lines, palette, out);
}

void report_write_text(const struct report *report, bool colour, struct text *out)
{
    write_report(report, colour, false, out);
}

void report_write_brief(const struct report *report, bool colour, struct text *out)
{
    write_report(report, colour, true, out);
}
