/* benchlings check: grade one exercise and say what to do next. */
#include "grader/commands/student/display.h"
#include "grader/commands/student/workspace.h"

static void print_json(const struct report *report)
{
    SCOPED_TEXT out = {0};
    SCOPED_JSON json = report_to_json(report);
    json_add_to_text(&out, json);
    fputs(text_string(&out), stdout);
}

static void advise_after_pass(const struct student_context *context,
                              const struct exercise *exercise)
{
    /* Grading another exercise here would slow this answer, and its checks may not be built. */
    const struct exercise *next = display_solved(context, exercise, REGRADE_NOTHING);
    if (next)
        printf("Next: read %s, then make check EX=%d\n", next->chapter, next->number);
    else
        display_all_solved(context);
}

static void advise(const struct student_context *context, const struct exercise *exercise,
                   const struct text *source, const struct report *report)
{
    const char *file = arguments_value(context->arguments, "file");
    if (!report_has_score(report) || exercise->withheld)
        return;
    display_cautions(context, exercise, source, report);
    if (report->status != REPORT_PASSED)
        display_line("\nNext: make hint EX=%d%s%s", exercise->number, file ? " FILE=" : "",
                     file ? file : "");
    else if (file)
        display_debrief(exercise);
    else
        advise_after_pass(context, exercise);
}

static int check(const struct student_context *context, struct error *error)
{
    const char *file = arguments_value(context->arguments, "file");
    const struct exercise *exercise = NULL;
    if (arguments_value(context->arguments, "json")) {
        exercise = student_exercise(context, error);
    } else if (student_exercise_if_any(context, &exercise, error) && !exercise) {
        display_all_solved(context);
        return EXIT_DONE;
    }
    SCOPED_TEXT source = {0};
    if (!exercise || !workspace_read_source(exercise, file, &source, error))
        return EXIT_TROUBLE;
    SCOPED_REPORT report = {0};
    student_grade(context, exercise, &source, true, &report);
    if (arguments_value(context->arguments, "json")) {
        print_json(&report);
    } else {
        display_report(context, &report);
        advise(context, exercise, &source, &report);
    }
    if (report.status == REPORT_GRADER_ERROR)
        return EXIT_TROUBLE;
    return report.status == REPORT_PASSED || report.status == REPORT_WITHHELD ? EXIT_DONE
                                                                              : EXIT_SHORT;
}

COMMAND(check_command) = {
    .name = "check",
    .operands = "[EXERCISE]",
    .most_operands = 1,
    .summary = "Grade an exercise, by number or name, or the next unsolved one.",
    .audience = FOR_STUDENTS,
    .options =
        {
            {"file", "PATH", "grade this file instead, and leave your progress alone"},
            STUDENT_SEED_OPTION,
            {"json", NULL, "write the report as JSON"},
            STUDENT_COMPILER_OPTION,
            PACK_OPTION,
            PACK_COURSE_OPTION,
        },
    STUDENT_WORK(check),
};
