/* Writes a copy of the export with the marks in it. A cell changes only if its student has a total
 * that no open question could move, and no earlier mark goes without being listed. */
#include "grader/class/results/results.h"

struct filling {
    const struct gradebook *gradebook;
    const struct cohort *cohort;
    struct filled_gradebook *filled;
    struct text csv, replaced_csv;
    struct list rows_left;
};

/* NULL if there is a mark to write. */
static const char *reason_to_leave(const struct gradebook *gradebook, const struct student *student,
                                   size_t row)
{
    const char *old = gradebook_text(gradebook, row, WORKSHEET_GRADE);
    const char *changeable = gradebook_text(gradebook, row, WORKSHEET_CHANGEABLE);
    if (words_fit("ex|excused|exempt", old))
        return "is excused in the gradebook, so the cell is unchanged";
    if (words_fit("n/a", old) && !student->handed_in && !decided_is_final(&student->decided))
        return "has N/A in the gradebook, as if not assigned this, so the cell is unchanged";
    if (!words_fit("|yes|ja|oui|si|sim|tak|kylla|ano|evet|da", words_letters(changeable)))
        return keepf("has \"%s\" for whether the grade can be changed, so Moodle would skip the "
                     "row; unlock it there",
                     changeable);
    if (student_is_held(student))
        return "waits for an answer in questions.csv, so the cell is unchanged";
    if (student->decided.excused && gradebook->platform != PLATFORM_CANVAS)
        return "is excused, which this file cannot say; excuse them in the gradebook";
    if (student->decided.excused || !isnan(student->total))
        return NULL;
    return student->handed_in ? "has no total, so the cell is unchanged; see grades.csv"
                              : "is in the gradebook, but handed in nothing";
}

/* The cell's new text, or "" to leave it. */
static const char *grade_for(struct filling *filling, const struct student *student, size_t row)
{
    const struct gradebook *gradebook = filling->gradebook;
    struct filled_gradebook *filled = filling->filled;
    const char *reason = reason_to_leave(gradebook, student, row), *label = student_label(student);
    if (reason) {
        list_add(&filling->rows_left, keep_join(label, " ", reason));
        return "";
    }
    double points = student->total / filling->cohort->max_total * gradebook->points, earlier;
    const char *old = words_shown(gradebook_text(gradebook, row, WORKSHEET_GRADE));
    const char *grade = student->decided.excused ? "EX" : score_text(points);
    bool is_same = words_number(old, gradebook->points, &earlier) && score_text(earlier) == grade;
    if (gradebook->decimal_comma)
        grade = keep_string(g_strdelimit(g_strdup(grade), ".", ','));
    if (!is_same && !words_fit("|n/a|needs grading|in progress", old)) {
        list_add(&filled->replaced, keepf("%s: %s -> %s", label, old, grade));
        SHEET_ADD_ROW(&filling->replaced_csv, student->name, student->id, old, grade,
                      filled->keep_marks ? "yes" : "no");
        if (filled->keep_marks)
            return "";
    }
    filled->filled_count++;
    return grade;
}

/* Moodle shows a comment as HTML, which can spell any character whatever the file's encoding. One
 * that the cell has already is not added again. */
static const char *with_comment(const struct sheet *sheet, const char *cell, const char *opening,
                                const char *comment)
{
    g_autoptr(GString) html = g_string_new(opening);
    for (const char *at = comment; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (c < 0x80 ? strchr("<>&", *at) != NULL : !words_fit("utf.*", sheet->encoding))
            g_string_append_printf(html, "&#%u;", c);
        else
            g_string_append_unichar(html, c);
    }
    const char *own = *comment && !strstr(cell, html->str) ? html->str : "";
    return keep_join(cell, " ", *cell ? own : sheet_guarded(own));
}

static void write_row(struct filling *filling, size_t row, const struct student *student)
{
    const struct sheet *sheet = filling->gradebook->sheet;
    const size_t *at = filling->gradebook->worksheet;
    const char *grade = student ? grade_for(filling, student, row) : "";
    const char *comments = sheet_cell(sheet, row, at[WORKSHEET_COMMENT]);
    if (student && at[WORKSHEET_COMMENT] != SHEET_NO_COLUMN) {
        comments = with_comment(sheet, comments, "", student->decided.comment);
        FOR_EACH(const struct work, work, student->works)
            comments = with_comment(sheet, comments, keepf("Exercise %d: ", work->number),
                                    work->decided.comment);
    }
    size_t length = MAX(sheet_row_length(sheet, row), *grade ? at[WORKSHEET_GRADE] + 1 : 0);
    for (size_t k = 0; k < length || (*comments && k <= at[WORKSHEET_COMMENT]); k++) {
        const char *cell = k == at[WORKSHEET_COMMENT] ? comments : sheet_cell(sheet, row, k);
        if (k > 0)
            text_add_bytes(&filling->csv, &sheet->separator, 1);
        sheet_add_cell(&filling->csv, k == at[WORKSHEET_GRADE] && *grade ? grade : cell,
                       sheet->separator);
    }
    text_add(&filling->csv, "%s", sheet->line_end);
}

bool results_save_gradebook(const struct marking *marking, struct filled_gradebook *filled)
{
    const struct sheet *sheet = marking->roster.gradebook->sheet;
    struct filling filling = {marking->roster.gradebook, &marking->cohort, .filled = filled};
    struct text unmatched = {0};
    GHashTable *has_row = NULL;
    text_add(&filling.replaced_csv, "student,id,earlier,graded,earlier_kept\n");
    text_add(&filling.csv, "%s", sheet->has_byte_order_mark ? SHEET_BYTE_ORDER_MARK : "");
    for (size_t row = 0; row < sheet->row_count; row++) {
        /* In merge the students come from the shards, so only labels tie them to the roster. */
        const struct person *person = marking->roster.by_row[row];
        const char *label = person ? person_label(person->name, person->id) : "";
        const struct student *own = NULL;
        FOR_EACH(const struct student, student, index_find(marking->cohort.by_label, label))
            own = student->on_roster && !own ? student : own;
        index_add(&has_row, own ? own->slug : "", person);
        write_row(&filling, row, own);
    }
    FOR_EACH(const struct student, student, marking->cohort.students)
        if (student->handed_in && index_find(has_row, student->slug).count == 0)
            list_add(&filled->unmatched,
                     keepf("%s handed in, but is not in the gradebook", student_label(student)));
    FOR_EACH(const char, line, filling.rows_left)
        list_add(&filled->unmatched, line);
    FOR_EACH(const char, line, filled->unmatched)
        text_add(&unmatched, "%s\n", line);
    bool ok = store_write(marking, "unmatched.txt", &unmatched) &&
              (filled->replaced.count == 0 ||
               store_write(marking, "replaced.csv", &filling.replaced_csv)) &&
              sheet_encode(sheet, &filling.csv) &&
              store_write(marking, "gradebook.csv", &filling.csv);
    text_free(&filling.replaced_csv);
    text_free(&filling.csv);
    return ok;
}
