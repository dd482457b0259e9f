/* benchlings debug: the usual checks on one's own code, built with sanitizers and not confined. */
#include "grader/commands/student/display.h"
#include "grader/commands/student/workspace.h"

#include <string.h>

static int debug(const struct student_context *context, struct error *error)
{
    const struct exercise *exercise = student_exercise(context, error);
    struct text source = {0};
    if (!exercise || !workspace_read_source(exercise, arguments_value(context->arguments, "file"),
                                            &source, error)) {
        text_free(&source);
        return EXIT_TROUBLE;
    }
    printf(
        "This runs your code OUTSIDE THE SANDBOX, under AddressSanitizer and UBSan. Use it only\n"
        "on code that you trust. The score below is not recorded.\n\n");
    fflush(stdout);
    struct report report;
    grade_source(exercise, &source,
                 &(struct sandbox_options){context->options.compiler, .debug = true}, context->seed,
                 &report);
    display_report(context, &report);
    bool found = strstr(report.output, "Sanitizer") || strstr(report.output, "runtime error");
    int status = report.status == REPORT_GRADER_ERROR      ? EXIT_TROUBLE
                 : found || report.status != REPORT_PASSED ? EXIT_SHORT
                                                           : EXIT_DONE;
    if (found)
        printf("\nA sanitizer found an error. Start at the first line above that names %s.\n",
               exercise->source_name);
    else if (report.status == REPORT_PASSED || report.status == REPORT_FAILED)
        printf("\nThe sanitizers found nothing.\n");
    report_free(&report);
    text_free(&source);
    return status;
}

static int run(const struct arguments *arguments, struct error *error)
{
    return student_run(arguments, debug, error);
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
    .run = run,
};
