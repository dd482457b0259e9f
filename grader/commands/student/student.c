#include "grader/commands/student/student.h"

#include "grader/commands/student/workspace.h"
#include "grader/engine/kit.h"

#include <string.h>

int student_run(const struct arguments *arguments,
                int (*work)(const struct student_context *, struct error *), struct error *error)
{
    struct student_context context = {
        .arguments = arguments,
        .options = {.compiler = kit_compiler(arguments_value(arguments, "cc"))},
        .seed = GRADE_DEFAULT_SEED,
        .colour = command_wants_colour(stdout),
    };
    if (!arguments_whole(arguments, "seed", &context.seed, error) ||
        !catalog_load(&context.catalog, error))
        return EXIT_TROUBLE;
    int status = work(&context, error);
    catalog_free(&context.catalog);
    return status;
}

const struct exercise *student_exercise(const struct student_context *context, struct error *error)
{
    if (context->arguments->operand_count > 0)
        return catalog_find(&context->catalog, context->arguments->operands[0], error);
    return workspace_root(error) ? student_next_unsolved(context, NULL, REGRADE_EDITED) : NULL;
}

const struct exercise *student_next_unsolved(const struct student_context *context,
                                             const struct exercise *after, enum regrading regrading)
{
    const struct catalog *catalog = &context->catalog;
    size_t first = after ? (size_t)(after - catalog->exercises) + 1 : 0;
    for (size_t i = 0; i < catalog->count; i++) {
        const struct exercise *exercise = &catalog->exercises[(first + i) % catalog->count];
        struct error ignored = {0}; /* it comes up again when that exercise is graded */
        if (exercise != after &&
            student_assess(context, exercise, regrading, &ignored).stage != STAGE_SOLVED)
            return exercise;
    }
    return NULL;
}

struct progress student_grade(const struct student_context *context,
                              const struct exercise *exercise, const struct text *source,
                              struct report *report)
{
    grade_source(exercise, source, &context->options, context->seed, report);
    struct progress progress = progress_of(exercise);
    progress_note(&progress, exercise, source, report);
    progress_save(exercise, &progress);
    return progress;
}

static bool regrade(const struct student_context *context, const struct exercise *exercise,
                    const struct text *source, struct progress *progress, struct error *error)
{
    struct report report;
    *progress = student_grade(context, exercise, source, &report);
    bool graded =
        report.status != REPORT_GRADER_ERROR ||
        error_set(error, "exercise %d was not graded: %s", exercise->number, report.message);
    report_free(&report);
    return graded;
}

struct assessment student_assess(const struct student_context *context,
                                 const struct exercise *exercise, enum regrading regrading,
                                 struct error *error)
{
    struct assessment assessment = {STAGE_UNREADABLE, progress_of(exercise)};
    struct text source = {0};
    if (workspace_read_source(exercise, NULL, &source, error)) {
        struct digest digest = digest_of(text_string(&source), source.length);
        bool known = strcmp(digest.hex, assessment.progress.source.hex) == 0;
        bool untouched = workspace_is_starter(exercise, &source);
        if (regrading == REGRADE_EVERYTHING ||
            (!known && regrading >= (untouched ? REGRADE_UNKNOWN : REGRADE_EDITED)))
            known = regrade(context, exercise, &source, &assessment.progress, error);
        if (untouched)
            assessment.stage = STAGE_UNTOUCHED;
        else if (!known)
            assessment.stage = STAGE_UNGRADED;
        else
            assessment.stage = assessment.progress.passed ? STAGE_SOLVED : STAGE_STARTED;
    }
    text_free(&source);
    return assessment;
}
