#include "grader/commands/instructor/class/summary.h"

#include "grader/class/batch/questions.h"

#include <stdlib.h>
#include <string.h>

enum {
    LISTED_LIMIT = 15,
};

void summary_print_lines(const char *heading, const char *lines, const char *more)
{
    if (!*lines)
        return;
    printf("\n%s\n", heading);
    for (int shown = 0; *lines && shown < LISTED_LIMIT; shown++) {
        size_t length = strcspn(lines, "\n");
        printf("  %.*s\n", (int)length, lines);
        lines += length + (lines[length] == '\n');
    }
    if (*lines)
        printf("  ... and more in %s\n", more);
}

static void print_questions(const struct cohort *cohort)
{
    struct text lines = {0};
    size_t count;
    const struct question **questions = questions_list(cohort, &count);
    for (size_t i = 0; i < count; i++) {
        char *line = questions_line(questions[i]);
        text_add(&lines, "%s\n", line);
        free(line);
    }
    free(questions);
    summary_print_lines("Open questions, to answer in a copy of questions.csv for --decisions:",
                        text_string(&lines), "questions.csv");
    text_free(&lines);
}

/* A time that is not known is never penalised, which must not pass for everyone being in time. */
static void add_untimed(const struct cohort *cohort, struct text *lines)
{
    size_t count = 0;
    for (size_t i = 0; i < cohort->count; i++) {
        const struct student *student = &cohort->students[i];
        count += student->handed_in && student->late == LATENESS_UNKNOWN &&
                 !student->submitted.latest_s && !student_is_held(student);
    }
    if (cohort->penalises && count > 0)
        text_add(lines,
                 "no time is known for %s, so no late penalty applies to them; their late "
                 "column in grades.csv is empty\n",
                 units_of(count, "student").text);
}

static void print_remarks(const struct cohort *cohort)
{
    struct text lines = {0};
    add_untimed(cohort, &lines);
    for (size_t i = 0; i < cohort->count; i++) {
        const struct student *student = &cohort->students[i];
        bool has_fault = false;
        for (size_t k = 0; k < cohort->selection.count; k++)
            has_fault |= student->works[k].state == WORK_FAULT;
        if (!has_fault && (!student->needs_a_look || student_is_held(student)))
            continue;
        char *label = student_label(student), *notes = student_notes(cohort, student);
        text_add(&lines, "%s: %s\n", label, notes);
        free(label);
        free(notes);
    }
    for (size_t i = 0; i < cohort->stray_count; i++)
        text_add(&lines, "%s\n", cohort->strays[i]);
    summary_print_lines("To look at:", text_string(&lines), "index.html");
    text_free(&lines);
}

void summary_print(const struct cohort *cohort)
{
    char *list = cohort_exercise_list(cohort);
    printf("Counting exercise%s %s%s, out of %s.\n", cohort->selection.count > 1 ? "s" : "", list,
           cohort->best ? " (each student's best only)" : "",
           score_text(cohort_max_total(cohort)).text);
    free(list);
    if (*cohort->selection_doubt)
        printf("That may not be what you set: %s. Name the exercises with --ex.\n",
               cohort->selection_doubt);
    printf("%s: %zu graded, %zu missing, %zu flagged, %s.\n",
           units_of(cohort->count, "student").text, cohort_count_in_state(cohort, WORK_GRADED),
           cohort_count_in_state(cohort, WORK_MISSING), cohort_count_in_state(cohort, WORK_FLAGGED),
           units_of(cohort_count_in_state(cohort, WORK_FAULT), "grader fault").text);
    print_questions(cohort);
    print_remarks(cohort);
}
