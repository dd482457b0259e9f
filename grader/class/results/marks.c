/* The marks and the questions as spreadsheets. An empty cell is never a zero; the notes say what it
 * is. */
#include "grader/class/batch/questions.h"
#include "grader/class/results/results.h"

#include <math.h>

static void add_name(const struct student *student, struct text *csv)
{
    sheet_add_text(csv, student->name, ",");
    sheet_add_text(csv, student->id, "");
}

void results_write_grades(const struct cohort *cohort, struct text *csv)
{
    text_add(csv, "student,id");
    for (size_t k = 0; k < cohort->selection.count; k++)
        text_add(csv, ",ex%02d", cohort->selection.exercises[k]->number);
    text_add(csv, ",total,late,notes\n");
    FOR_EACH(const struct student, student, cohort->students) {
        add_name(student, csv);
        for (size_t k = 0; k < cohort->selection.count; k++)
            text_add(csv, ",%s", score_text(student->works[k].score).text);
        text_add(csv, ",%s,%s,", score_text(student->total).text, lateness_name(student->late));
        sheet_add_text(csv, student_notes(cohort, student), "\n");
    }
}

/* exercise is 0 for the total, and student NULL for someone who is not in the cohort. */
static struct phrase mark_of(const struct cohort *cohort, const struct student *student,
                             int exercise)
{
    size_t column = cohort_column(cohort, exercise);
    if (!student || (exercise && column == WHOLE_HANDIN))
        return score_text(NAN);
    return score_text(exercise ? student->works[column].score : student->total);
}

static void add_changes(const struct cohort *before, const struct student *then,
                        const struct cohort *after, const struct student *now, struct text *csv,
                        struct list *lines)
{
    const struct student *student = now ? now : then;
    const char *changes = "";
    for (size_t k = 0; k <= after->selection.count; k++) {
        int exercise = k < after->selection.count ? after->selection.exercises[k]->number : 0;
        struct phrase old = mark_of(before, then, exercise), new = mark_of(after, now, exercise);
        const char *name = exercise ? keep_format("ex%02d", exercise) : "total";
        if (strcmp(old.text, new.text) == 0)
            continue;
        add_name(student, csv);
        text_add(csv, ",%s,%s,%s\n", name, old.text, new.text);
        changes = keep_join(changes, ", ",
                            keep_format("%s %s -> %s", name, *old.text ? old.text : "none",
                                        *new.text ? new.text : "none"));
    }
    if (*changes)
        list_add(lines, keep_join(student_label(student), ": ", changes));
}

struct list results_write_changes(const struct cohort *before, const struct cohort *after,
                                  struct text *csv)
{
    struct list lines = {0};
    text_add(csv, "student,id,mark,before,after\n");
    FOR_EACH(const struct student, now, after->students)
        add_changes(before, cohort_find(before, now), after, now, csv, &lines);
    FOR_EACH(const struct student, then, before->students)
        if (!cohort_find(after, then))
            add_changes(before, then, after, NULL, csv, &lines);
    return lines;
}

void results_write_questions(const struct cohort *cohort, struct text *csv)
{
    decisions_write_row(NULL, DECISION_FROM_FILE, csv);
    FOR_EACH(const struct question, question, questions_list(cohort)) {
        const char *cells[DECISION_COLUMN_COUNT] = {
            [DECISION_STUDENT] = question->student,
            [DECISION_ID] = question->id,
            [DECISION_EXERCISE] = question->exercise ? keep_format("%d", question->exercise) : "",
            [DECISION_QUESTION] = question->text,
            [DECISION_FILES] = "",
            [DECISION_SOURCE] = decisions_source(question->topic, question->version),
            [DECISION_SUGGESTION] = question->suggestion,
            [DECISION_ASSIGNMENT] = cohort->assignment,
        };
        FOR_EACH(const struct file_copy, copy, question->files)
            cells[DECISION_FILES] = keep_join(cells[DECISION_FILES], " ", copy->name);
        decisions_write_row(cells, DECISION_FROM_FILE, csv);
    }
    sheet_mark_as_utf8(csv);
}
