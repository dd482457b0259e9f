/* benchlings submit: an archive of exactly the files that an instructor's grader reads, with the
 * score that each of them earns here. It sends nothing anywhere. */
#include "grader/base/archive/packer.h"
#include "grader/base/file.h"
#include "grader/commands/student/display.h"
#include "grader/commands/student/workspace.h"
#include "grader/engine/selection.h"

#include <errno.h>
#include <stdlib.h>

/* A file that is there but cannot be read counts, so that it is reported and not left out. */
static bool has_work(const struct student_context *context, const struct exercise *exercise)
{
    struct error ignored = {0};
    char *path = workspace_exercise_path(exercise, exercise->source_name, &ignored);
    bool missing = !file_exists(path) && errno == ENOENT;
    free(path);
    return !missing &&
           student_assess(context, exercise, REGRADE_NOTHING, &ignored).stage != STAGE_UNTOUCHED;
}

static bool select_work(const struct student_context *context, struct selection *selection,
                        struct error *error)
{
    const char *list = arguments_value(context->arguments, "ex");
    if (list)
        return selection_parse(list, &context->catalog, selection, error);
    for (size_t i = 0; i < context->catalog.count; i++)
        if (has_work(context, &context->catalog.exercises[i]))
            selection->exercises[selection->count++] = &context->catalog.exercises[i];
    return selection->count > 0 ||
           error_set(error, "every exercise is still the starter, so there is nothing to submit");
}

static void show(const struct student_context *context, const struct exercise *exercise,
                 const struct text *source)
{
    struct report report;
    student_grade(context, exercise, source, &report);
    printf("  %s  sha256 %.12s  ", exercise->source_name,
           digest_of(text_string(source), source->length).hex);
    if (report.status == REPORT_GRADER_ERROR)
        printf("not graded here; see make check EX=%d", exercise->number);
    else
        printf("%3d/%d", report.score, report.max_score);
    if (report.status == REPORT_COMPILE_ERROR)
        printf("  does not compile");
    puts(workspace_is_starter(exercise, source) ? "  still the starter" : "");
    report_free(&report);
}

static int submit(const struct student_context *context, struct error *error)
{
    struct selection selection = {0};
    if (!workspace_root(error) || !select_work(context, &selection, error))
        return EXIT_TROUBLE;
    const char *out = arguments_value(context->arguments, "out");
    char *path = out ? text_copy(out) : workspace_path("submission.zip", error);
    struct packer *packer = packer_open(path, error);
    for (size_t i = 0; i < selection.count && !error->message[0]; i++) {
        const struct exercise *exercise = selection.exercises[i];
        struct text source = {0};
        if (workspace_read_source(exercise, NULL, &source, error)) {
            packer_add(packer, exercise->source_name, source.data, source.length, false);
            show(context, exercise, &source);
        }
        text_free(&source);
    }
    if (packer_close(packer))
        display_line("\nWrote %s. Nothing has been sent: hand that file in yourself.", path);
    free(path);
    return EXIT_DONE;
}

static int run(const struct arguments *arguments, struct error *error)
{
    return student_run(arguments, submit, error);
}

COMMAND(submit_command) = {
    .name = "submit",
    .summary = "Pack exactly the files that will be graded, and show their scores.",
    .audience = FOR_STUDENTS,
    .options =
        {
            {"ex", "LIST", "the exercises, such as 1-10,24; the default is all that you edited"},
            {"out", "PATH", "the .zip or .tar.gz to write; the default is submission.zip"},
        },
    .run = run,
};
