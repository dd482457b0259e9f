/* benchlings demo: the broken stopwatch and the honest one, graded in turn. */
#include "grader/base/file.h"
#include "grader/commands/student/display.h"
#include "grader/commands/student/workspace.h"

static bool grades_as(const struct student_context *context, const struct exercise *exercise,
                      const char *path, enum report_status expected, struct error *error)
{
    SCOPED_TEXT source = {0};
    if (!workspace_read_source(exercise, path, &source, error))
        return false;
    SCOPED_REPORT report = {0};
    grade_source(exercise, &source, &context->options, context->seed, &report);
    display_report(context, &report);
    return report.status == expected ||
           error_set(error, "the status of %s is %s, not %s", path,
                     report_status_name(report.status), report_status_name(expected));
}

static int demonstrate(const struct student_context *context, struct error *error)
{
    const struct exercise *exercise = catalog_find("24", error);
    if (!exercise)
        return EXIT_TROUBLE;
    printf("The starter, a broken stopwatch:\n\n");
    if (!grades_as(context, exercise, exercise->starter, REPORT_FAILED, error))
        return EXIT_TROUBLE;
    if (!file_exists(exercise->solution)) {
        printf("\nThis copy of the kit has no solutions, so there is none to grade.\n");
        return EXIT_DONE;
    }
    printf("\nThe solution:\n\n");
    return grades_as(context, exercise, exercise->solution, REPORT_PASSED, error) ? EXIT_DONE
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
