/* Writes a copy of the export with the marks in it. A cell changes only if its student has a total
 * that no open question could move, and no earlier mark goes without being listed. */
#include "grader/base/memory.h"
#include "grader/class/results/results.h"
#include "grader/class/sheet/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct filling {
    const struct gradebook *gradebook;
    const struct cohort *cohort;
    const struct student **by_id; /* those on the roster */
    size_t count;
    bool *has_row; /* in the cohort's order */
    struct filled_gradebook *filled;
};

static int by_id_and_name(const void *left, const void *right)
{
    const struct student *a = *(const struct student *const *)left;
    const struct student *b = *(const struct student *const *)right;
    int order = strcmp(a->id, b->id);
    return order ? order : strcmp(a->name, b->name);
}

static const struct student *student_in(const struct filling *filling, size_t row)
{
    const struct gradebook *gradebook = filling->gradebook;
    char *id = gradebook_id(gradebook, row);
    char *name = *id ? columns_name(&gradebook->columns, &gradebook->sheet, row) : text_copy("");
    const struct student wanted = {.id = id, .name = *name ? name : id}, *key = &wanted;
    const struct student **found = bsearch(&key, filling->by_id, filling->count,
                                           sizeof(const struct student *), by_id_and_name);
    free(id);
    free(name);
    return found ? *found : NULL;
}

static void leave_out(struct filled_gradebook *filled, const struct student *student,
                      const char *reason)
{
    char *label = student_label(student);
    text_add(&filled->unmatched, "%s %s\n", label, reason);
    free(label);
}

/* NULL if there is a mark to write. */
static const char *reason_to_leave(const struct filling *filling, const struct student *student,
                                   const char *old)
{
    if (words_same_key(old, "EX") || words_same_key(old, "Excused") ||
        words_same_key(old, "Exempt") || words_same_key(old, "N/A"))
        return "is excused in the gradebook, so the cell is unchanged";
    if (student_is_held(student))
        return "waits for an answer in questions.csv, so the cell is unchanged";
    if (student->decided.excused)
        return filling->gradebook->platform == PLATFORM_CANVAS
                   ? NULL
                   : "is excused, which this file cannot say; excuse them in the gradebook";
    if (!isnan(student->total))
        return NULL;
    return student->handed_in ? "has no total, so the cell is unchanged; see grades.csv"
                              : "is in the gradebook, but handed in nothing";
}

static void note_replaced(struct filled_gradebook *filled, const struct student *student,
                          const char *old, const char *new)
{
    char *label = student_label(student), *shown = names_for_people(old);
    text_add(&filled->replaced_lines, "%s: %s -> %s\n", label, shown, new);
    sheet_add_text(&filled->replaced_csv, student->name, ",");
    sheet_add_text(&filled->replaced_csv, student->id, ",");
    sheet_add_text(&filled->replaced_csv, shown, ",");
    sheet_add_text(&filled->replaced_csv, new, filled->keep_marks ? ",yes\n" : ",no\n");
    free(label);
    free(shown);
}

/* The cell's new text, or "" to leave it. */
static struct phrase grade_for(const struct filling *filling, const struct student *student,
                               const char *old)
{
    const struct gradebook *gradebook = filling->gradebook;
    const char *reason = reason_to_leave(filling, student, old);
    if (reason) {
        leave_out(filling->filled, student, reason);
        return (struct phrase){""};
    }
    double points = student->total / cohort_max_total(filling->cohort) * gradebook->points, earlier;
    struct phrase grade = student->decided.excused ? (struct phrase){"EX"} : score_text(points);
    bool is_same = words_number(old, &earlier) && strcmp(score_text(earlier).text, grade.text) == 0;
    bool replaces = *old && !is_same && !words_listed("-|Needs Grading|In Progress", '|', old);
    if (strchr(grade.text, '.') && gradebook->decimal_comma)
        *strchr(grade.text, '.') = ',';
    if (replaces)
        note_replaced(filling->filled, student, old, grade.text);
    if (replaces && filling->filled->keep_marks)
        return (struct phrase){""};
    filling->filled->filled_count++;
    return grade;
}

/* Moodle shows a comment as HTML. One that the cell has already is not added again. */
static void add_comment(struct text *cell, int exercise, const char *comment)
{
    struct text own = {0};
    if (exercise)
        text_add(&own, "Exercise %d: ", exercise);
    for (const char *at = comment; *at; at++)
        text_add(&own, strchr("<>&", *at) ? "&#%d;" : "%c", *at);
    char *guarded = sheet_guarded(text_string(&own));
    if (*comment && !strstr(text_string(cell), own.data))
        text_add(cell, "%s%s", cell->length ? " " : "", cell->length ? own.data : guarded);
    free(guarded);
    text_free(&own);
}

static char *comments_for(const struct cohort *cohort, const struct student *student,
                          const char *old)
{
    struct text cell = {0};
    text_add(&cell, "%s", old);
    add_comment(&cell, 0, student->decided.comment);
    for (size_t k = 0; k < cohort->selection.count; k++)
        add_comment(&cell, cohort->selection.exercises[k]->number,
                    student->works[k].decided.comment);
    return text_take(&cell);
}

static void write_row(struct filling *filling, size_t row)
{
    const struct gradebook *gradebook = filling->gradebook;
    const struct sheet *sheet = &gradebook->sheet;
    struct text *csv = &filling->filled->csv;
    size_t length = sheet_row_length(sheet, row);
    const struct student *student = row > sheet->header && length ? student_in(filling, row) : NULL;
    struct phrase grade = {""};
    char *comments = NULL;
    if (student) {
        char *old = sheet_text(sheet, row, gradebook->grade_column);
        filling->has_row[student - filling->cohort->students] = true;
        grade = grade_for(filling, student, old);
        free(old);
    }
    if (student && gradebook->comment_column != SHEET_NO_COLUMN)
        comments = comments_for(filling->cohort, student,
                                sheet_cell(sheet, row, gradebook->comment_column));
    if (*grade.text && length <= gradebook->grade_column)
        length = gradebook->grade_column + 1;
    if (comments && *comments && length <= gradebook->comment_column)
        length = gradebook->comment_column + 1;
    for (size_t column = 0; column < length; column++) {
        const char *cell = sheet_cell(sheet, row, column);
        if (column == gradebook->grade_column && *grade.text)
            cell = grade.text;
        else if (column == gradebook->comment_column && comments)
            cell = comments;
        text_add_bytes(csv, &sheet->separator, column > 0);
        sheet_add_cell(csv, cell, sheet->separator);
    }
    text_add_bytes(csv, sheet->line_end, strlen(sheet->line_end));
    free(comments);
}

void results_fill_gradebook(const struct gradebook *gradebook, const struct cohort *cohort,
                            struct filled_gradebook *filled)
{
    struct filling filling = {.gradebook = gradebook,
                              .cohort = cohort,
                              .by_id = memory_new(cohort->count, sizeof(const struct student *)),
                              .has_row = memory_new(cohort->count, sizeof(bool)),
                              .filled = filled};
    for (size_t i = 0; i < cohort->count; i++)
        if (cohort->students[i].on_roster && *cohort->students[i].id)
            filling.by_id[filling.count++] = &cohort->students[i];
    qsort(filling.by_id, filling.count, sizeof(const struct student *), by_id_and_name);
    text_add(&filled->replaced_csv, "student,id,earlier,graded,earlier_kept\n");
    text_add(&filled->csv, "%s", gradebook->sheet.has_byte_order_mark ? SHEET_BYTE_ORDER_MARK : "");
    for (size_t row = 0; row < gradebook->sheet.row_count; row++)
        write_row(&filling, row);
    sheet_encode(&gradebook->sheet, &filled->csv);
    struct text rows_left = filled->unmatched;
    filled->unmatched = (struct text){0};
    for (size_t i = 0; i < cohort->count; i++)
        if (!filling.has_row[i] && cohort->students[i].handed_in)
            leave_out(filled, &cohort->students[i], "handed in, but is not in the gradebook");
    text_add(&filled->unmatched, "%s", text_string(&rows_left));
    text_free(&rows_left);
    free(filling.by_id);
    free(filling.has_row);
}

void filled_gradebook_free(struct filled_gradebook *filled)
{
    text_free(&filled->csv);
    text_free(&filled->unmatched);
    text_free(&filled->replaced_csv);
    text_free(&filled->replaced_lines);
}
