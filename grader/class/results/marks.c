/* The marks and the questions as spreadsheets. An empty cell is never a zero; the notes say what it
 * is. */
#include "grader/class/batch/questions.h"
#include "grader/class/results/results.h"
#include "grader/class/sheet/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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
    for (size_t i = 0; i < cohort->count; i++) {
        const struct student *student = &cohort->students[i];
        add_name(student, csv);
        for (size_t k = 0; k < cohort->selection.count; k++)
            text_add(csv, ",%s", score_text(student->works[k].score).text);
        text_add(csv, ",%s,%s,", score_text(student->total).text, lateness_name(student->late));
        char *notes = student_notes(cohort, student);
        sheet_add_text(csv, notes, "\n");
        free(notes);
    }
}

/* A student's folder changes its name when they first hand in, and their name when a roster is
 * first given. */
static const struct student *same_student(const struct cohort *cohort, const struct student *wanted)
{
    const struct student *found = cohort_find(cohort, wanted->slug);
    if (found && strcmp(found->name, wanted->name) == 0)
        return found;
    for (size_t i = 0; *wanted->id && i < cohort->count; i++)
        if (strcmp(cohort->students[i].id, wanted->id) == 0 &&
            strcmp(cohort->students[i].name, wanted->name) == 0)
            return &cohort->students[i];
    return found;
}

/* exercise is NULL for the total, and student for someone who is not in the cohort. */
static struct phrase mark_of(const struct cohort *cohort, const struct student *student,
                             const struct exercise *exercise)
{
    size_t column = exercise ? cohort_column(cohort, exercise->number) : SIZE_MAX;
    if (!student || (exercise && column == SIZE_MAX))
        return score_text(NAN);
    return score_text(exercise ? student->works[column].score : student->total);
}

static void add_changes(const struct cohort *before, const struct student *then,
                        const struct cohort *after, const struct student *now, struct text *csv,
                        struct text *lines)
{
    const struct student *student = now ? now : then;
    struct text changes = {0};
    for (size_t k = 0; k <= after->selection.count; k++) {
        const struct exercise *exercise =
            k < after->selection.count ? after->selection.exercises[k] : NULL;
        struct phrase old = mark_of(before, then, exercise);
        struct phrase new = mark_of(after, now, exercise), name = {"total"};
        if (strcmp(old.text, new.text) == 0)
            continue;
        if (exercise)
            snprintf(name.text, sizeof name.text, "ex%02d", exercise->number);
        add_name(student, csv);
        text_add(csv, ",%s,%s,%s\n", name.text, old.text, new.text);
        text_add(&changes, "%s %s %s -> %s", changes.length ? "," : "", name.text,
                 *old.text ? old.text : "none", *new.text ? new.text : "none");
    }
    char *label = student_label(student);
    if (changes.length > 0)
        text_add(lines, "%s:%s\n", label, changes.data);
    free(label);
    text_free(&changes);
}

void results_write_changes(const struct cohort *before, const struct cohort *after,
                           struct text *csv, struct text *lines)
{
    text_add(csv, "student,id,mark,before,after\n");
    for (size_t i = 0; i < after->count; i++)
        add_changes(before, same_student(before, &after->students[i]), after, &after->students[i],
                    csv, lines);
    for (size_t i = 0; i < before->count; i++)
        if (!same_student(after, &before->students[i]))
            add_changes(before, &before->students[i], after, NULL, csv, lines);
}

static void add_row(const char *const *cells, struct text *csv)
{
    for (size_t i = 0; i < DECISION_COLUMN_COUNT; i++)
        sheet_add_text(csv, cells[i] ? cells[i] : "", i + 1 < DECISION_COLUMN_COUNT ? "," : "\n");
}

static void add_question(const struct question *question, struct text *csv)
{
    struct text files = {0};
    for (size_t i = 0; i < question->file_count; i++)
        text_add(&files, "%s%s", i ? " " : "", question->files[i].name);
    struct phrase exercise = score_text(question->exercise ? (double)question->exercise : NAN);
    struct phrase source = decisions_source(question->topic, question->version);
    const char *cells[DECISION_COLUMN_COUNT] = {
        [DECISION_STUDENT] = question->student, [DECISION_ID] = question->id,
        [DECISION_EXERCISE] = exercise.text,    [DECISION_QUESTION] = question->text,
        [DECISION_FILES] = files.data,          [DECISION_SOURCE] = source.text,
    };
    add_row(cells, csv);
    text_free(&files);
}

void results_write_questions(const struct cohort *cohort, const struct decisions *answered,
                             struct text *csv)
{
    const char *titles[DECISION_COLUMN_COUNT];
    for (enum decision_column column = 0; column < DECISION_COLUMN_COUNT; column++)
        titles[column] = decisions_title(column);
    size_t count, start = csv->length;
    const struct question **questions = questions_list(cohort, &count);
    add_row(titles, csv);
    for (size_t i = 0; i < count; i++)
        add_question(questions[i], csv);
    for (size_t i = 0; i < answered->count; i++)
        add_row(answered->items[i].cells, csv);
    free(questions);
    /* Without a byte-order mark, Excel garbles accented names and then saves them that way. */
    char *rows = text_copy(csv->data + start);
    csv->length = start;
    text_add(csv, "%s%s", words_are_ascii(rows) ? "" : SHEET_BYTE_ORDER_MARK, rows);
    free(rows);
}
