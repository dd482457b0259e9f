/* benchlings submit: an archive of exactly the files that an instructor's grader reads, with the
 * score that each of them earns here. It sends nothing anywhere. */
#include "grader/base/archive/packer.h"
#include "grader/commands/student/display.h"
#include "grader/commands/student/workspace.h"

/* A file that is there but cannot be read counts, so that it is reported and not left out. */
static bool has_work(const struct student_context *context, const struct exercise *exercise)
{
    return !workspace_lacks(exercise) &&
           student_assess(context, exercise, REGRADE_NOTHING).stage != STAGE_UNTOUCHED;
}

static bool select_work(const struct student_context *context, struct selection *selection,
                        struct error *error)
{
    const char *list = arguments_value(context->arguments, "ex");
    if (list)
        return selection_parse(list, selection, error);
    for (size_t i = 0; i < kit_catalog.count; i++)
        if (has_work(context, &kit_catalog.exercises[i]))
            selection->exercises[selection->count++] = &kit_catalog.exercises[i];
    return selection->count > 0 ||
           error_set(error, "every exercise is still the starter, so there is nothing to submit");
}

static void show(const struct student_context *context, const struct exercise *exercise,
                 const struct text *source)
{
    SCOPED_REPORT report = {0};
    student_grade(context, exercise, source, false, &report);
    printf("  %s  sha256 %.12s  ", exercise->source_name,
           digest_of(text_string(source), source->length).hex);
    if (!report_has_score(&report))
        printf("not graded here; see make check EX=%d", exercise->number);
    else
        printf("%3d/%d", report.score, report.max_score);
    if (report.status == REPORT_COMPILE_ERROR)
        printf("  does not compile");
    puts(workspace_is_starter(exercise, source) ? "  still the starter" : "");
}

/* Every file is read before any is packed, so that a failure leaves no archive behind. */
static bool pack(const struct student_context *context, const struct selection *selection,
                 const char *path, struct error *error)
{
    struct text sources[EXERCISE_NUMBER_LIMIT] = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < selection->count; i++)
        ok = workspace_read_source(selection->exercises[i], NULL, &sources[i], error);
    if (ok) {
        struct packer *packer = packer_open(path, error);
        for (size_t i = 0; i < selection->count; i++)
            packer_add(packer, selection->exercises[i]->source_name, sources[i].data,
                       sources[i].length, false);
        ok = packer_close(packer);
    }
    for (size_t i = 0; i < selection->count; i++) {
        if (ok)
            show(context, selection->exercises[i], &sources[i]);
        text_free(&sources[i]);
    }
    return ok;
}

static int submit(const struct student_context *context, struct error *error)
{
    struct selection selection = {0};
    if (!workspace_root(error) || !select_work(context, &selection, error))
        return EXIT_TROUBLE;
    const char *out = arguments_value(context->arguments, "out");
    SCOPED_STRING path = out ? text_copy(out) : workspace_path("submission.zip", error);
    if (!pack(context, &selection, path, error))
        return EXIT_TROUBLE;
    display_line("\nWrote %s. Nothing has been sent: hand that file in yourself.", path);
    return EXIT_DONE;
}

COMMAND(submit_command) = {
    .name = "submit",
    .summary = "Pack exactly the files that will be graded, and show their scores.",
    .audience = FOR_STUDENTS,
    .options =
        {
            {"ex", "LIST", "the exercises, such as 1-10,24; the default is all that you edited"},
            {"out", "PATH", "the .zip or .tar.gz to write; the default is submission.zip"},
            PACK_OPTION,
        },
    STUDENT_WORK(submit),
};
