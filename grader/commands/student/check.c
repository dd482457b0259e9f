/* benchlings check: grade one exercise and say what to do next. */
#include "grader/commands/student/display.h"
#include "grader/commands/student/workspace.h"

#include <string.h>
#include <strings.h>

/* With --file and no operand, a name such as ex24.c says which exercise is meant. */
static const struct exercise *named_by_file(const struct student_context *context, const char *file,
                                            struct error *error)
{
    for (size_t i = 0; i < context->catalog.count; i++)
        if (strcasecmp(basename(file), context->catalog.exercises[i].source_name) == 0)
            return &context->catalog.exercises[i];
    error_set(error, "the name of %s does not say which exercise it is; give the number too", file);
    return NULL;
}

static void print_json(const struct report *report)
{
    struct text out = {0};
    cJSON *json = report_to_json(report);
    json_add_to_text(&out, json);
    fputs(text_string(&out), stdout);
    cJSON_Delete(json);
    text_free(&out);
}

static void advise_after_pass(const struct student_context *context,
                              const struct exercise *exercise)
{
    /* Grading another exercise here would slow this answer, and its checks may not be built. */
    const struct exercise *next = student_next_unsolved(context, exercise, REGRADE_NOTHING);
    display_solved(context, exercise);
    if (next)
        printf("Next: read %s, then make check EX=%d\n", next->chapter, next->number);
    else
        display_all_solved(context);
}

static void advise(const struct student_context *context, const struct exercise *exercise,
                   const struct text *source, const struct report *report)
{
    bool own = !arguments_value(context->arguments, "file");
    if (report->status == REPORT_GRADER_ERROR)
        return;
    if (report->status == REPORT_PASSED) {
        if (own)
            advise_after_pass(context, exercise);
        else
            display_debrief(exercise);
        return;
    }
    putchar('\n');
    if (own && workspace_is_starter(exercise, source))
        printf("This is the starter. Edit exercises/%s/%s.\n", exercise->folder,
               exercise->source_name);
    printf("Next: make hint EX=%d\n", exercise->number);
}

static int grade(const struct student_context *context, const struct exercise *exercise,
                 const struct text *source)
{
    struct report report;
    if (arguments_value(context->arguments, "file"))
        grade_source(exercise, source, &context->options, context->seed, &report);
    else
        student_grade(context, exercise, source, &report);
    if (arguments_value(context->arguments, "json")) {
        print_json(&report);
    } else {
        display_report(context, &report);
        advise(context, exercise, source, &report);
    }
    enum report_status status = report.status;
    report_free(&report);
    if (status == REPORT_GRADER_ERROR)
        return EXIT_TROUBLE;
    return status == REPORT_PASSED ? EXIT_DONE : EXIT_SHORT;
}

static int check(const struct student_context *context, struct error *error)
{
    const char *file = arguments_value(context->arguments, "file");
    const struct exercise *exercise = NULL;
    if (file && context->arguments->operand_count == 0) {
        exercise = named_by_file(context, file, error);
    } else if (arguments_value(context->arguments, "json")) {
        exercise = student_exercise(context, error);
    } else if (student_exercise_if_any(context, &exercise, error) && !exercise) {
        display_all_solved(context);
        return EXIT_DONE;
    }
    if (!exercise)
        return EXIT_TROUBLE;
    struct text source = {0};
    int status = workspace_read_source(exercise, file, &source, error)
                     ? grade(context, exercise, &source)
                     : EXIT_TROUBLE;
    text_free(&source);
    return status;
}

static int run(const struct arguments *arguments, struct error *error)
{
    return student_run(arguments, check, error);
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
        },
    .run = run,
};
