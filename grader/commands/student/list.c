/* benchlings list and check-all: the whole course as a table. The first trusts stored grades of
 * unchanged files, and the second grades everything afresh. */
#include "grader/commands/student/display.h"
#include "grader/commands/student/workspace.h"

static struct course_progress show_table(const struct student_context *context,
                                         enum regrading regrading)
{
    struct course_progress course = {0};
    SCOPED_TEXT troubles = {0};
    const struct exercise *next = NULL;
    for (size_t i = 0; i < kit_catalog.count; i++) {
        const struct exercise *exercise = &kit_catalog.exercises[i];
        struct assessment assessment = student_assess(context, exercise, regrading);
        if (regrading == REGRADE_EVERYTHING && assessment.stage == STAGE_UNTOUCHED &&
            !exercise->withheld)
            assessment.stage = assessment.troubled ? STAGE_UNGRADED : STAGE_STARTED;
        display_row(context, exercise, &assessment);
        student_count(&course, exercise, &assessment);
        bool open = assessment.stage != STAGE_SOLVED && assessment.stage != STAGE_ABSENT &&
                    !exercise->withheld;
        if (open && (!next || (next->lab && !exercise->lab)))
            next = exercise;
        if (assessment.troubled)
            text_add(&troubles, "\n%s", assessment.trouble.message);
    }
    if (course.troubled)
        display_line("%s", text_string(&troubles));
    display_bar(context, &course);
    if (next)
        printf("Next: make check EX=%d\n", next->number);
    else
        display_all_solved(context);
    return course;
}

static int list(const struct student_context *context, struct error *error)
{
    if (!workspace_root(error))
        return EXIT_TROUBLE;
    show_table(context, REGRADE_EDITED);
    return EXIT_DONE;
}

static int check_all(const struct student_context *context, struct error *error)
{
    if (!workspace_root(error))
        return EXIT_TROUBLE;
    struct course_progress course = show_table(context, REGRADE_EVERYTHING);
    if (course.troubled)
        return EXIT_TROUBLE;
    struct solved_count counted = course.exercises.total > 0 ? course.exercises : course.labs;
    return counted.solved < counted.total ? EXIT_SHORT : EXIT_DONE;
}

COMMAND(list_command) = {
    .name = "list",
    .summary = "Show your progress through the course, part by part.",
    .audience = FOR_STUDENTS,
    .options = {PACK_OPTION},
    STUDENT_WORK(list),
};

COMMAND(check_all_command) = {
    .name = "check-all",
    .summary = "Grade everything afresh, a line each. Labs do not affect the status.",
    .audience = FOR_STUDENTS,
    .options = {STUDENT_SEED_OPTION, STUDENT_COMPILER_OPTION, PACK_OPTION},
    STUDENT_WORK(check_all),
};
