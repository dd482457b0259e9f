/* Writes a copy of the export with the marks in it. A cell changes only if its student has a total
 * that no open question could move, and no earlier mark goes without being listed. */
#include "grader/class/results/results.h"

#include <math.h>

struct filling {
    const struct gradebook *gradebook;
    const struct cohort *cohort;
    struct filled_gradebook *filled;
    struct index has_row; /* by slug */
    struct list rows_left;
};

/* In merge, the students were read from the shards, so only their labels tie them to the roster. */
static const struct student *student_of(const struct filling *filling, const struct person *person)
{
    const char *label = person ? person_label(person->name, person->id) : "";
    FOR_EACH(const struct student, student, index_find(filling->cohort->by_label, label))
        if (student->on_roster)
            return student;
    return NULL;
}

/* NULL if there is a mark to write. */
static const char *reason_to_leave(const struct filling *filling, const struct student *student,
                                   size_t row, const char *old)
{
    const char *changeable = gradebook_text(filling->gradebook, row, WORKSHEET_CHANGEABLE);
    if (words_fit("@(ex|excused|exempt)", old))
        return "is excused in the gradebook, so the cell is unchanged";
    if (words_fit("n/a", old) && !student->handed_in && !decided_is_final(&student->decided))
        return "has N/A in the gradebook, as if not assigned this, so the cell is unchanged";
    if (*changeable &&
        !words_listed("yes|ja|oui|si|sim|tak|kylla|ano|evet|da", words_letters(changeable)))
        return keep_format("has \"%s\" for whether the grade can be changed, so Moodle would skip "
                           "the row; unlock it there and download the worksheet again",
                           changeable);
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
    list_add(&filled->replaced,
             keep_format("%s: %s -> %s", student_label(student), words_shown(old), new));
    sheet_add_text(&filled->replaced_csv, student->name, ",");
    sheet_add_text(&filled->replaced_csv, student->id, ",");
    sheet_add_text(&filled->replaced_csv, words_shown(old), ",");
    sheet_add_text(&filled->replaced_csv, new, filled->keep_marks ? ",yes\n" : ",no\n");
}

/* The cell's new text, or "" to leave it. */
static struct phrase grade_for(struct filling *filling, const struct student *student, size_t row)
{
    const struct gradebook *gradebook = filling->gradebook;
    const char *old = sheet_text(gradebook->sheet, row, gradebook->grade_column);
    const char *reason = reason_to_leave(filling, student, row, old);
    if (reason) {
        list_add(&filling->rows_left, keep_join(student_label(student), " ", reason));
        return (struct phrase){""};
    }
    double points = student->total / cohort_max_total(filling->cohort) * gradebook->points, earlier;
    struct phrase grade = student->decided.excused ? (struct phrase){"EX"} : score_text(points);
    bool is_same = words_number(old, gradebook->points, &earlier) &&
                   strcmp(score_text(earlier).text, grade.text) == 0;
    bool replaces = !is_same && !words_fit("?(-|n/a|needs grading|in progress)", old);
    if (gradebook->decimal_comma)
        g_strdelimit(grade.text, ".", ',');
    if (replaces)
        note_replaced(filling->filled, student, old, grade.text);
    if (replaces && filling->filled->keep_marks)
        return (struct phrase){""};
    filling->filled->filled_count++;
    return grade;
}

/* Moodle shows a comment as HTML, which can spell any character whatever the file's encoding. One
 * that the cell has already is not added again. */
static const char *with_comment(const struct sheet *sheet, const char *cell, int exercise,
                                const char *comment)
{
    bool is_unicode = words_fit("utf*", sheet->encoding);
    GString *html = g_string_new(exercise ? keep_format("Exercise %d: ", exercise) : "");
    for (const char *at = comment; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (c < 0x80 ? strchr("<>&", *at) != NULL : !is_unicode)
            g_string_append_printf(html, "&#%u;", c);
        else
            g_string_append_unichar(html, c);
    }
    const char *own = keep_string(g_string_free(html, false));
    if (!*comment || strstr(cell, own))
        return cell;
    return *cell ? keep_join(cell, " ", own) : sheet_guarded(own);
}

static const char *comments_for(const struct filling *filling, const struct student *student,
                                const char *cell)
{
    const struct selection *selection = &filling->cohort->selection;
    const struct sheet *sheet = filling->gradebook->sheet;
    cell = with_comment(sheet, cell, 0, student->decided.comment);
    for (size_t k = 0; k < selection->count; k++)
        cell = with_comment(sheet, cell, selection->exercises[k]->number,
                            student->works[k].decided.comment);
    return cell;
}

static void write_row(struct filling *filling, size_t row, const struct person *person)
{
    const struct gradebook *gradebook = filling->gradebook;
    const struct sheet *sheet = gradebook->sheet;
    struct text *csv = &filling->filled->csv;
    size_t length = sheet_row_length(sheet, row),
           comments_at = gradebook->worksheet[WORKSHEET_COMMENT];
    const struct student *student = student_of(filling, person);
    struct phrase grade = student ? grade_for(filling, student, row) : (struct phrase){""};
    const char *comments = sheet_cell(sheet, row, comments_at);
    if (student)
        index_add(&filling->has_row, student->slug, student);
    if (student && comments_at != SHEET_NO_COLUMN)
        comments = comments_for(filling, student, comments);
    if (*grade.text)
        length = MAX(length, gradebook->grade_column + 1);
    if (*comments)
        length = MAX(length, comments_at + 1);
    for (size_t column = 0; column < length; column++) {
        const char *cell = column == comments_at ? comments : sheet_cell(sheet, row, column);
        if (column > 0)
            text_add_bytes(csv, &sheet->separator, 1);
        sheet_add_cell(csv, column == gradebook->grade_column && *grade.text ? grade.text : cell,
                       sheet->separator);
    }
    text_add(csv, "%s", sheet->line_end);
}

bool results_fill_gradebook(const struct roster *roster, const struct cohort *cohort,
                            struct filled_gradebook *filled, struct error *error)
{
    const struct sheet *sheet = roster->gradebook->sheet;
    struct filling filling = {.gradebook = roster->gradebook, .cohort = cohort, .filled = filled};
    text_add(&filled->replaced_csv, "student,id,earlier,graded,earlier_kept\n");
    text_add(&filled->csv, "%s", sheet->has_byte_order_mark ? SHEET_BYTE_ORDER_MARK : "");
    for (size_t row = 0; row < sheet->row_count; row++)
        write_row(&filling, row, roster->by_row[row]);
    FOR_EACH(const struct student, student, cohort->students)
        if (student->handed_in && index_find(filling.has_row, student->slug).count == 0)
            list_add(&filled->unmatched, keep_format("%s handed in, but is not in the gradebook",
                                                     student_label(student)));
    FOR_EACH(const char, line, filling.rows_left)
        list_add(&filled->unmatched, line);
    return sheet_encode(sheet, &filled->csv, error);
}
