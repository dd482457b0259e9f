/* benchlings demo: the broken stopwatch and the honest one, graded in turn. */
#include "grader/commands/student/display.h"
#include "grader/commands/student/workspace.h"

/* Frees the path. */
static bool grades_as(const struct student_context *context, const struct exercise *exercise,
                      char *path, enum report_status expected, struct error *error)
{
    SCOPED_TEXT source = {0};
    bool ok = workspace_read_source(exercise, path, &source, error);
    if (ok) {
        struct report report;
        grade_source(exercise, &source, &context->options, context->seed, &report);
        display_report(context, &report);
        ok = report.status == expected ||
             error_set(error, "the status of %s is %s, not %s", path,
                       report_status_name(report.status), report_status_name(expected));
        report_free(&report);
    }
    free(path);
    return ok;
}

static int demonstrate(const struct student_context *context, struct error *error)
{
    const struct exercise *exercise = catalog_find(&context->catalog, "24", error);
    if (!exercise)
        return EXIT_TROUBLE;
    printf("The starter, a broken stopwatch:\n\n");
    if (!grades_as(context, exercise, exercise_original_path(exercise, exercise->source_name),
                   REPORT_FAILED, error))
        return EXIT_TROUBLE;
    if (!exercise_has_solution(exercise)) {
        printf("\nThis copy of the kit has no solutions, so there is none to grade.\n");
        return EXIT_DONE;
    }
    printf("\nThe solution:\n\n");
    return grades_as(context, exercise, exercise_solution_path(exercise), REPORT_PASSED, error)
               ? EXIT_DONE
               : EXIT_TROUBLE;
}

COMMAND(demo_command) = {
    .name = "demo",
    .operands = "",
    .summary = "Grade the starter of exercise 24, then its solution.",
    .audience = FOR_EVERYONE,
    .options = {STUDENT_SEED_OPTION, STUDENT_COMPILER_OPTION},
    STUDENT_WORK(demonstrate),
};
