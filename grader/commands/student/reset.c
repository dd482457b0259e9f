/* benchlings reset: bring back an exercise's files, after keeping a copy of each that differs. */
#include "grader/base/file.h"
#include "grader/base/memory.h"
#include "grader/commands/student/display.h"
#include "grader/commands/student/workspace.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    COPY_LIMIT_BYTES = 64 << 20,
};

/* .benchlings/saved/24_name/1/ex24.c, with the first number that is free for that file. */
static char *unused_name(const struct exercise *exercise, const char *file, struct error *error)
{
    for (unsigned number = 1;; number++) {
        char *relative =
            text_format(WORKSPACE_STATE "/saved/%s/%u/%s", exercise->folder, number, file);
        char *path = workspace_path(relative, error);
        free(relative);
        if (!path || !file_exists(path))
            return path;
        free(path);
    }
}

static bool save_copy(const struct exercise *exercise, const char *file, const struct text *work,
                      struct error *error)
{
    char *path = unused_name(exercise, file, error);
    bool ok = path && file_write(path, work->data, work->length, error);
    if (ok)
        display_line("Saved your version as %s", path);
    free(path);
    return ok;
}

/* A file that cannot be copied is never replaced. */
static bool restore(const struct exercise *exercise, const char *file, const char *path,
                    bool *changed, struct error *error)
{
    struct text original = {0}, work = {0};
    char *original_path = exercise_original_path(exercise, file);
    bool missing = !file_exists(path) && errno == ENOENT;
    bool ok = file_read(original_path, COPY_LIMIT_BYTES, &original, error) &&
              (missing || file_read(path, COPY_LIMIT_BYTES, &work, error));
    if (ok && (missing || work.length != original.length ||
               memcmp(text_string(&work), text_string(&original), work.length) != 0)) {
        ok = (missing || save_copy(exercise, file, &work, error)) &&
             file_write(path, original.data, original.length, error);
        if (ok)
            display_line("Restored %s", path);
        *changed = true;
    }
    text_free(&original);
    text_free(&work);
    free(original_path);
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
        char *path = workspace_exercise_path(exercise, files[i], error);
        ok = path && restore(exercise, files[i], path, &changed, error);
        free(path);
    }
    if (ok && !changed)
        printf("Exercise %d is already the starter, so nothing changed.\n", exercise->number);
    return ok ? EXIT_DONE : EXIT_TROUBLE;
}

static int run(const struct arguments *arguments, struct error *error)
{
    return student_run(arguments, reset, error);
}

COMMAND(reset_command) = {
    .name = "reset",
    .operands = "EXERCISE",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Bring back the starter, after saving a copy of your version.",
    .audience = FOR_STUDENTS,
    .run = run,
};
