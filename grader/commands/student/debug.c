/* benchlings debug: the usual check, and then the same runs under ASan and UBSan, not confined.
 * The report is always the check's own, so the two commands cannot disagree. The sanitizers add
 * what the check does not look for, such as an int that overflows. */
#include "grader/base/file.h"
#include "grader/commands/student/display.h"
#include "grader/commands/student/workspace.h"

/* Prints the first line of their output that says what they found. False if there is none. */
static bool print_finding(const char *output)
{
    const char *found = strstr(output, "runtime error: ");
    if (!found)
        found = strstr(output, "SUMMARY: AddressSanitizer");
    if (!found)
        found = strstr(output, "AddressSanitizer");
    if (!found)
        return false;
    while (found > output && found[-1] != '\n')
        found--;
    display_line("  %.*s", (int)strcspn(found, "\n"), found);
    return true;
}

static int run_sanitized(const struct student_context *context, const struct exercise *exercise,
                         const struct text *source, struct error *error)
{
    printf("\nNow under AddressSanitizer and UBSan, OUTSIDE THE SANDBOX. What they add costs no "
           "points.\n");
    fflush(stdout);
    SCOPED_REPORT report = {0};
    grade_source(exercise, source,
                 &(struct sandbox_options){.compiler = context->options.compiler, .debug = true},
                 context->seed, &report);
    if (report.status == REPORT_GRADER_ERROR || report.status == REPORT_COMPILE_ERROR) {
        error_set(error, "the sanitizers could not be run. %s", report.message);
        return EXIT_TROUBLE;
    }
    if (!print_finding(report.output)) {
        printf("The sanitizers found nothing%s.\n", report.status == REPORT_PASSED ? "" : " more");
        return EXIT_DONE;
    }
    SCOPED_STRING path = workspace_path(WORKSPACE_STATE "/sanitizers.txt", &(struct error){0});
    if (path && file_write(path, report.output, strlen(report.output), &(struct error){0}))
        display_line("The rest of their output is in %s.", path);
    return EXIT_SHORT;
}

static int debug(const struct student_context *context, struct error *error)
{
    const struct exercise *exercise = student_exercise(context, error);
    SCOPED_TEXT source = {0};
    if (!exercise || !student_has_checks(exercise, error) ||
        !workspace_read_source(exercise, arguments_value(context->arguments, "file"), &source,
                               error))
        return EXIT_TROUBLE;
    SCOPED_REPORT report = {0};
    grade_source(exercise, &source, &context->options, context->seed, &report);
    display_report(context, &report);
    if (report.status == REPORT_COMPILE_ERROR)
        return EXIT_SHORT;
    int status = run_sanitized(context, exercise, &source, error);
    if (status == EXIT_DONE && report.status != REPORT_PASSED)
        status = report.status == REPORT_GRADER_ERROR ? EXIT_TROUBLE : EXIT_SHORT;
    return status;
}

COMMAND(debug_command) = {
    .name = "debug",
    .operands = "[EXERCISE]",
    .most_operands = 1,
    .summary = "Run your own code under ASan and UBSan, outside the sandbox.",
    .audience = FOR_STUDENTS,
    .options = {{"file", "PATH", "run this file instead; it must be one that you trust"},
                STUDENT_SEED_OPTION,
                STUDENT_COMPILER_OPTION,
                PACK_OPTION},
    STUDENT_WORK(debug),
};
