/* benchlings reset: bring back an exercise's files, after keeping a copy of each that differs. */
#include "grader/base/file.h"
#include "grader/commands/student/display.h"
#include "grader/commands/student/workspace.h"

#include <errno.h>

/* A file that cannot be copied is never replaced. */
static bool restore(const struct exercise *exercise, const char *file, const char *path,
                    bool *changed, struct error *error)
{
    SCOPED_TEXT original = {0}, work = {0};
    SCOPED_STRING original_path = exercise_original_path(exercise, file);
    bool missing = !file_exists(path) && errno == ENOENT;
    bool ok = file_read(original_path, WORKSPACE_COPY_LIMIT_BYTES, &original, error) &&
              (missing || file_read(path, WORKSPACE_COPY_LIMIT_BYTES, &work, error));
    if (ok && (missing || !text_equals(&work, &original))) {
        ok = (missing || workspace_save_copy(exercise, file, &work, error)) &&
             file_write(path, original.data, original.length, error);
        if (ok)
            display_line("Restored %s", path);
        *changed = true;
    }
    return ok;
}

static int reset(const struct student_context *context, struct error *error)
{
    const struct exercise *exercise = student_exercise(context, error);
    if (!exercise)
        return EXIT_TROUBLE;
    const char *files[] = {exercise->source_name, exercise->header_name};
    bool ok = true, changed = false;
    for (size_t i = 0; ok && i < COUNT_OF(files); i++) {
        SCOPED_STRING path = workspace_exercise_path(exercise, files[i], error);
        ok = path && restore(exercise, files[i], path, &changed, error);
    }
    if (ok && !changed)
        printf("Exercise %d is already the starter, so nothing changed.\n", exercise->number);
    return ok ? EXIT_DONE : EXIT_TROUBLE;
}

COMMAND(reset_command) = {
    .name = "reset",
    .operands = "EXERCISE",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Bring back the starter, after saving a copy of your version.",
    .audience = FOR_STUDENTS,
    .options = {PACK_OPTION},
    STUDENT_WORK(reset),
};
