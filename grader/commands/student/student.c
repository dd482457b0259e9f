#include "grader/commands/student/student.h"

#include "grader/commands/student/workspace.h"
#include "grader/engine/kit.h"

#include <strings.h>

/* A folder that init made has its packs' exercises with it. A pack that is named comes first. */
static bool add_own_pack(struct error *error)
{
    SCOPED_STRING folder = workspace_path(PACK_IN_WORKSPACE, &(struct error){0});
    return pack_any_added() || !folder || pack_add_if_trusted(folder, error);
}

int student_run(const struct arguments *arguments, struct error *error)
{
    struct student_context context = {
        .arguments = arguments,
        .options = {.compiler = kit_compiler(arguments_value(arguments, "cc"))},
        .seed = GRADE_DEFAULT_SEED,
        .colour = command_wants_colour(stdout),
    };
    if (!arguments_whole(arguments, "seed", &context.seed, error) || !add_own_pack(error) ||
        !catalog_load(error))
        return EXIT_TROUBLE;
    return arguments->command->work(&context, error);
}

static const struct exercise *named_by_file(const char *file, struct error *error)
{
    for (size_t i = 0; i < kit_catalog.count; i++)
        if (strcasecmp(basename(file), kit_catalog.exercises[i].source_name) == 0)
            return &kit_catalog.exercises[i];
    error_set(error, "the name of %s does not say which exercise it is; give the number too", file);
    return NULL;
}

bool student_exercise_if_any(const struct student_context *context,
                             const struct exercise **exercise, struct error *error)
{
    *exercise = NULL;
    if (context->arguments->operand_count > 0) {
        *exercise = catalog_find(context->arguments->operands[0], error);
        return *exercise != NULL;
    }
    const char *file = arguments_value(context->arguments, "file");
    if (file) {
        *exercise = named_by_file(file, error);
        return *exercise != NULL;
    }
    if (!workspace_root(error))
        return false;
    *exercise = student_next_unsolved(context, NULL, REGRADE_EDITED);
    return true;
}

const struct exercise *student_exercise(const struct student_context *context, struct error *error)
{
    const struct exercise *exercise;
    if (student_exercise_if_any(context, &exercise, error) && !exercise)
        error_set(error, "every exercise is solved; name the one that you mean");
    return exercise;
}

bool student_has_checks(const struct exercise *exercise, struct error *error)
{
    return !exercise->withheld ||
           error_set(error,
                     "exercise %d is private: only your instructor has its checks, hints "
                     "and live run. `make check EX=%d` shows whether it compiles",
                     exercise->number, exercise->number);
}

static const struct exercise *next_unsolved(const struct student_context *context,
                                            const struct exercise *after, enum regrading regrading,
                                            bool lab)
{
    size_t first = after ? (size_t)(after - kit_catalog.exercises) + 1 : 0;
    for (size_t i = 0; i < kit_catalog.count; i++) {
        const struct exercise *exercise = &kit_catalog.exercises[(first + i) % kit_catalog.count];
        if (exercise == after || exercise->lab != lab || exercise->withheld)
            continue;
        enum stage stage = student_assess(context, exercise, regrading).stage;
        if (stage != STAGE_SOLVED && stage != STAGE_ABSENT)
            return exercise;
    }
    return NULL;
}

const struct exercise *student_next_unsolved(const struct student_context *context,
                                             const struct exercise *after, enum regrading regrading)
{
    const struct exercise *next = next_unsolved(context, after, regrading, false);
    return next ? next : next_unsolved(context, after, regrading, true);
}

struct progress student_grade(const struct student_context *context,
                              const struct exercise *exercise, const struct text *source,
                              bool asked_for, struct report *report)
{
    grade_source(exercise, source, &context->options, context->seed, report);
    struct progress progress = progress_of(exercise);
    if (arguments_value(context->arguments, "file"))
        return progress;
    progress.becomes_last_checked = asked_for;
    progress_note(&progress, exercise, source, report);
    progress_save(exercise, &progress);
    return progress;
}

bool student_was_graded(const struct report *report, struct error *error)
{
    return report->status != REPORT_GRADER_ERROR ||
           error_set(error, "exercise %d was not graded: %s", report->exercise, report->message);
}

static bool is_known(const struct exercise *exercise, const struct text *source,
                     const struct progress *progress, enum regrading regrading)
{
    struct digest checks;
    return strcmp(digest_of(text_string(source), source->length).hex, progress->source.hex) == 0 &&
           (regrading == REGRADE_NOTHING ||
            (exercise_fingerprint(exercise, &checks, &(struct error){0}) &&
             strcmp(checks.hex, progress->checks.hex) == 0));
}

struct assessment student_assess(const struct student_context *context,
                                 const struct exercise *exercise, enum regrading regrading)
{
    struct assessment assessment = {.stage = STAGE_UNREADABLE, .progress = progress_of(exercise)};
    SCOPED_TEXT source = {0};
    if (exercise->lab && workspace_lacks(exercise)) {
        assessment.stage = STAGE_ABSENT;
    } else if (!workspace_read_source(exercise, NULL, &source, &assessment.trouble)) {
        assessment.troubled = true;
    } else if (exercise->withheld) {
        assessment.stage =
            workspace_is_starter(exercise, &source) ? STAGE_UNTOUCHED : STAGE_WITHHELD;
    } else {
        bool known = is_known(exercise, &source, &assessment.progress, regrading);
        bool untouched = workspace_is_starter(exercise, &source);
        if (regrading == REGRADE_EVERYTHING ||
            (regrading == REGRADE_EDITED && !known && !untouched)) {
            SCOPED_REPORT report = {0};
            assessment.progress = student_grade(context, exercise, &source, false, &report);
            known = student_was_graded(&report, &assessment.trouble);
            assessment.troubled = !known;
        }
        if (untouched)
            assessment.stage = STAGE_UNTOUCHED;
        else if (!known)
            assessment.stage = STAGE_UNGRADED;
        else
            assessment.stage = assessment.progress.passed ? STAGE_SOLVED : STAGE_STARTED;
    }
    return assessment;
}

void student_count(struct course_progress *course, const struct exercise *exercise,
                   const struct assessment *assessment)
{
    struct solved_count *count = exercise->lab ? &course->labs : &course->exercises;
    if (!exercise->withheld)
        count->total++;
    if (assessment->stage == STAGE_SOLVED)
        count->solved++;
    course->troubled |= assessment->troubled;
}
