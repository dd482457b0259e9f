/* Finds its way round an export: the header, the ids, the column to fill and its points. */
#include "grader/class/results/gradebook.h"

#include "grader/base/file.h"
#include "grader/base/memory.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define NO_BREAK_SPACE "\xc2\xa0"

enum {
    FILE_LIMIT_BYTES = 16 << 20,
};

char *gradebook_trimmed(const struct gradebook *gradebook, size_t row, size_t column)
{
    struct text words = {0};
    bool gap = false;
    for (const char *at = sheet_cell(&gradebook->sheet, row, column); *at; at++) {
        bool no_break = text_starts_with(at, NO_BREAK_SPACE);
        bool space = no_break || strchr(" \t\r\n", *at);
        if (!space)
            text_add(&words, "%s%c", gap && words.length > 0 ? " " : "", *at);
        gap = space;
        at += no_break;
    }
    return text_take(&words);
}

static bool cell_is(const struct gradebook *gradebook, size_t row, size_t column, const char *text)
{
    char *cell = gradebook_trimmed(gradebook, row, column);
    bool same = strcasecmp(cell, text) == 0;
    free(cell);
    return same;
}

static size_t column_count(const struct gradebook *gradebook)
{
    return gradebook->sheet.rows[gradebook->header_row].count;
}

size_t gradebook_column(const struct gradebook *gradebook, const char *title)
{
    for (size_t column = 0; column < column_count(gradebook); column++)
        if (cell_is(gradebook, gradebook->header_row, column, title))
            return column;
    return SIZE_MAX;
}

/* Moodle translates its titles, but the participant is always in the first column. */
static bool is_header(struct gradebook *gradebook, const char *chosen)
{
    gradebook->platform = PLATFORM_CANVAS;
    gradebook->id_column = gradebook_column(gradebook, "ID");
    if (gradebook->id_column != SIZE_MAX && gradebook_column(gradebook, "Student") != SIZE_MAX)
        return true;
    gradebook->platform = PLATFORM_MOODLE;
    gradebook->id_column = gradebook_column(gradebook, "Identifier");
    if (gradebook->id_column == SIZE_MAX && chosen && column_count(gradebook) > 1 &&
        gradebook_column(gradebook, chosen) != SIZE_MAX)
        gradebook->id_column = 0;
    return gradebook->id_column != SIZE_MAX;
}

static bool find_header(struct gradebook *gradebook, const char *bytes, size_t length,
                        const char *chosen, struct error *error)
{
    if (memchr(bytes, '\0', length))
        return error_set(error, "it is a workbook or UTF-16, not CSV; save it as CSV in UTF-8");
    for (const char *separator = ",;\t|"; *separator; separator++) {
        sheet_free(&gradebook->sheet);
        bool whole = sheet_parse(&gradebook->sheet, bytes, length, *separator);
        for (gradebook->header_row = 0; gradebook->header_row < gradebook->sheet.count;
             gradebook->header_row++)
            if (is_header(gradebook, chosen))
                return whole || error_set(error, "a quotation mark in row %zu is never closed",
                                          gradebook->sheet.count);
    }
    return error_set(error,
                     "no row has Canvas's titles Student and ID, or Moodle's Identifier. For "
                     "a Moodle worksheet in another language, name the grade's --column");
}

static bool is_candidate(const struct gradebook *gradebook, const char *title, const char *chosen)
{
    bool is_assignment = fnmatch("*([0-9]*)", title, 0) == 0;
    if (!chosen)
        return gradebook->platform == PLATFORM_CANVAS ? is_assignment
                                                      : strcasecmp(title, "Grade") == 0;
    size_t length = strlen(chosen);
    return strncasecmp(title, chosen, length) == 0 &&
           (!title[length] || (is_assignment && title + length + 1 == strrchr(title, '(')));
}

static bool find_grade_column(struct gradebook *gradebook, const char *chosen, struct error *error)
{
    struct text all = {0}, candidates = {0};
    size_t found = 0;
    for (size_t column = 0; column < column_count(gradebook); column++) {
        char *title = gradebook_trimmed(gradebook, gradebook->header_row, column);
        text_add(&all, "%s\"%s\"", column ? ", " : "", title);
        if (column != gradebook->id_column && is_candidate(gradebook, title, chosen)) {
            text_add(&candidates, "%s\"%s\"", found++ ? ", " : "", title);
            gradebook->grade_column = column;
        }
        free(title);
    }
    if (found != 1)
        error_set(error, "%s; choose with --column from %.700s",
                  found ? "several columns could be meant" : "no column is the one to fill",
                  text_string(found ? &candidates : &all));
    text_free(&all);
    text_free(&candidates);
    return found == 1;
}

static bool read_points(struct gradebook *gradebook, const char *text, struct error *error)
{
    char *copy = text_copy(text), *mark = strpbrk(copy, ".,"), *end;
    bool ambiguous = mark && strlen(mark + 1) == 3;
    gradebook->decimal_comma = mark && *mark == ',';
    if (mark)
        *mark = '.';
    gradebook->points = strtod(copy, &end);
    bool ok = !*end && !ambiguous && gradebook->points > 0 && gradebook->points < 1e9;
    free(copy);
    return ok || error_set(error,
                           "cannot tell the assignment's points from \"%s\"; give a plain "
                           "number with --points",
                           text);
}

static bool find_points(struct gradebook *gradebook, struct error *error)
{
    size_t row = gradebook->header_row + 1, column = gradebook->grade_column;
    if (gradebook->platform == PLATFORM_CANVAS) {
        size_t names = gradebook_column(gradebook, "Student");
        while (row < gradebook->sheet.count && !cell_is(gradebook, row, names, "Points Possible"))
            row++;
    } else {
        column = gradebook_column(gradebook, "Maximum Grade");
        while (row < gradebook->sheet.count && cell_is(gradebook, row, column, ""))
            row++;
    }
    if (row == gradebook->sheet.count)
        return error_set(error, "it has no Points Possible or Maximum Grade; give --points");
    char *text = gradebook_trimmed(gradebook, row, column);
    bool ok = read_points(gradebook, text, error);
    free(text);
    return ok;
}

struct gradebook *gradebook_load(const char *path, const char *column, const char *points,
                                 struct error *error)
{
    struct text file = {0};
    struct error problem = {0};
    struct gradebook *gradebook = memory_new(1, sizeof *gradebook);
    bool ok = file_read(path, FILE_LIMIT_BYTES, &file, error);
    gradebook->has_byte_order_mark = text_starts_with(text_string(&file), BYTE_ORDER_MARK);
    gradebook->line_end = strstr(text_string(&file), "\r\n") ? "\r\n" : "\n";
    size_t skipped = gradebook->has_byte_order_mark ? strlen(BYTE_ORDER_MARK) : 0;
    ok = ok &&
         find_header(gradebook, text_string(&file) + skipped, file.length - skipped, column,
                     &problem) &&
         find_grade_column(gradebook, column, &problem) &&
         (points ? read_points(gradebook, points, &problem) : find_points(gradebook, &problem));
    text_free(&file);
    if (ok)
        return gradebook;
    error_set(error, "%s: %s", path, problem.message);
    gradebook_free(gradebook);
    return NULL;
}

void gradebook_free(struct gradebook *gradebook)
{
    if (gradebook)
        sheet_free(&gradebook->sheet);
    free(gradebook);
}
