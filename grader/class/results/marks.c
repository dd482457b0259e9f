/* The marks as spreadsheets. An empty cell is never a zero; the notes say what it is. */
#include "grader/class/results/results.h"
#include "grader/class/results/sheet.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void add_name(const struct student *student, struct text *csv)
{
    sheet_add_text(csv, student->name);
    text_add(csv, ",");
    sheet_add_text(csv, student->id);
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
        sheet_add_text(csv, notes);
        text_add(csv, "\n");
        free(notes);
    }
}

/* exercise is NULL for the total. */
static struct phrase mark_of(const struct cohort *cohort, const char *slug,
                             const struct exercise *exercise)
{
    const struct student *student = cohort_find(cohort, slug);
    double score = student && !exercise ? student->total : NAN;
    for (size_t k = 0; student && k < cohort->selection.count; k++)
        if (cohort->selection.exercises[k] == exercise)
            score = student->works[k].score;
    return score_text(score);
}

static void add_changes(const struct cohort *before, const struct cohort *after,
                        const struct student *student, struct text *csv, struct text *lines)
{
    struct text changes = {0};
    for (size_t k = 0; k <= after->selection.count; k++) {
        const struct exercise *exercise =
            k < after->selection.count ? after->selection.exercises[k] : NULL;
        struct phrase old = mark_of(before, student->slug, exercise);
        struct phrase new = mark_of(after, student->slug, exercise), name = {"total"};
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
        add_changes(before, after, &after->students[i], csv, lines);
    for (size_t i = 0; i < before->count; i++)
        if (!cohort_find(after, before->students[i].slug))
            add_changes(before, after, &before->students[i], csv, lines);
}
