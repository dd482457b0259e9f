/* The marks and the questions as spreadsheets. An empty cell is never a zero; the notes say what it
 * is. */
#include "grader/class/results/results.h"

bool results_save_grades(const struct marking *marking)
{
    struct text csv = {0};
    text_add(&csv, "student,id");
    FOR_EACH(const struct column, column, marking->cohort.columns)
        text_add(&csv, ",ex%02d", column->number);
    text_add(&csv, ",total,late,notes\n");
    FOR_EACH(const struct student, student, marking->cohort.students) {
        struct list cells = list_of(student->name);
        list_add(&cells, student->id);
        FOR_EACH(const struct work, work, student->works)
            list_add(&cells, score_text(work->score));
        list_add(&cells, score_text(student->total));
        list_add(&cells, lateness_names[student->late]);
        list_add(&cells, results_notes(&marking->cohort, student));
        sheet_add_row(&csv, (const char *const *)cells.items);
    }
    return store_write(marking, "grades.csv", &csv);
}

/* work is NULL for the total, and student for someone who is not in the cohort. */
static const char *mark_of(const struct student *student, const struct work *work)
{
    const struct work *own = student && work ? student_work(student, work->number) : NULL;
    return score_text(own ? own->score : student && !work ? student->total : NAN);
}

static void add_changes(const struct student *then, const struct student *now, struct text *csv,
                        struct list *lines)
{
    const struct student *student = now ? now : then;
    const char *changes = "";
    /* The NULL that ends the list stands for the total. */
    for (size_t k = 0; k <= student->works.count; k++) {
        const struct work *work = student->works.items[k];
        const char *old = mark_of(then, work), *new = mark_of(now, work);
        const char *name = work ? keepf("ex%02d", work->number) : "total";
        if (strcmp(old, new) == 0)
            continue;
        SHEET_ADD_ROW(csv, student->name, student->id, name, old, new);
        changes = keep_join(changes, ", ",
                            keepf("%s %s -> %s", name, *old ? old : "none", *new ? new : "none"));
    }
    if (*changes)
        list_add(lines, keep_join(student_label(student), ": ", changes));
}

bool results_save_changes(const struct marking *marking, struct list *lines)
{
    SCOPED_TEXT csv = {0};
    text_add(&csv, "student,id,mark,before,after\n");
    FOR_EACH(const struct student, now, marking->cohort.students)
        add_changes(cohort_find(marking->before, now), now, &csv, lines);
    FOR_EACH(const struct student, then, marking->before->students)
        if (!cohort_find(&marking->cohort, then))
            add_changes(then, NULL, &csv, lines);
    return lines->count == 0 || store_write(marking, "changes.csv", &csv);
}

bool results_save_questions(const struct marking *marking)
{
    struct text csv = {0};
    text_add(&csv, QUESTIONS_TITLES "\n");
    FOR_EACH(const struct question, question, questions_list(&marking->cohort)) {
        const char *files = "";
        const char *exercise = question->exercise ? keepf("%d", question->exercise) : "";
        FOR_EACH(const char, name, question->files)
            files = keep_join(files, " ", name);
        SHEET_ADD_ROW(&csv, question->student, question->id, exercise, question->text, files, "",
                      "", "", "", "", "", "", question->source, question->suggestion,
                      marking->cohort.assignment);
    }
    sheet_mark_as_utf8(&csv);
    return store_write(marking, "questions.csv", &csv);
}
