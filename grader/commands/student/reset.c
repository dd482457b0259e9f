/* benchlings reset: bring back an exercise's files, after keeping a copy of each that differs. */
#include "grader/base/file.h"
#include "grader/commands/student/display.h"
#include "grader/commands/student/workspace.h"

#include <errno.h>

/* A file that cannot be copied is never replaced. */
static bool restore(const struct exercise *exercise, const char *original_path, bool *changed,
                    struct error *error)
{
    SCOPED_TEXT original = {0}, work = {0};
    const char *file = basename(original_path);
    SCOPED_STRING path = workspace_exercise_path(exercise, file, error);
    bool missing = path && !file_exists(path) && errno == ENOENT;
    if (!path || !file_read(original_path, WORKSPACE_COPY_LIMIT_BYTES, &original, error) ||
        (!missing && !file_read(path, WORKSPACE_COPY_LIMIT_BYTES, &work, error)))
        return false;
    if (!missing && text_equals(&work, &original))
        return true;
    if ((!missing && !workspace_save_copy(exercise, file, &work, error)) ||
        !file_write(path, original.data, original.length, error))
        return false;
    display_line("Restored %s", path);
    *changed = true;
    return true;
}

static int reset(const struct student_context *context, struct error *error)
{
    const struct exercise *exercise = student_exercise(context, error);
    bool changed = false;
    if (!exercise || !restore(exercise, exercise->starter, &changed, error) ||
        !restore(exercise, exercise->header, &changed, error))
        return EXIT_TROUBLE;
    if (!changed)
        printf("Exercise %d is already the starter, so nothing changed.\n", exercise->number);
    return EXIT_DONE;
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
