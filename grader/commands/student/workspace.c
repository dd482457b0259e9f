#include "grader/commands/student/workspace.h"

#include "grader/base/file.h"
#include "grader/engine/grade.h"
#include "grader/engine/kit.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <unistd.h>

static bool holds(const char *folder, const char *name)
{
    SCOPED_STRING path = text_format("%s/%s", folder, name);
    return file_exists(path);
}

/* Other courses have a folder called exercises too, so it must hold one of ours. */
static bool holds_exercises(const char *folder)
{
    SCOPED_STRING path = text_format("%s/exercises", folder);
    DIR *listing = opendir(path);
    bool found = false;
    for (const struct dirent *entry; listing && !found && (entry = readdir(listing));) {
        SCOPED_STRING header = text_format("%s/ex%.2s.h", entry->d_name, entry->d_name);
        found = fnmatch("[0-9][0-9]_*", entry->d_name, 0) == 0 && holds(path, header);
    }
    if (listing)
        closedir(listing);
    return found;
}

bool workspace_is_at(const char *folder)
{
    return holds(folder, WORKSPACE_STATE) || holds_exercises(folder);
}

bool workspace_is_a_kit(const char *folder)
{
    return holds(folder, "grader/build.mk");
}

const char *workspace_root(struct error *error)
{
    static char folder[PATH_MAX];
    if (!getcwd(folder, sizeof folder))
        folder[0] = '\0';
    for (char *slash; (slash = strrchr(folder, '/')); *slash = '\0')
        if (workspace_is_at(folder))
            return folder;
    if (!kit_is_installed())
        return kit_root();
    error_set(error, "there are no exercises in this folder or above it; "
                     "`benchlings init FOLDER` lays them out");
    return NULL;
}

char *workspace_path(const char *relative, struct error *error)
{
    const char *root = workspace_root(error);
    if (!root)
        return NULL;
    char here[PATH_MAX];
    bool at_root = getcwd(here, sizeof here) && strcmp(here, root) == 0;
    return at_root ? text_copy(relative) : text_format("%s/%s", root, relative);
}

char *workspace_exercise_path(const struct exercise *exercise, const char *file,
                              struct error *error)
{
    SCOPED_STRING relative = text_format("exercises/%s/%s", exercise->folder, file);
    return workspace_path(relative, error);
}

static bool read_source(const char *path, struct text *source, struct error *error)
{
    if (!file_read(path, GRADE_SOURCE_LIMIT_BYTES, source, error))
        return false;
    const char *refusal = source_refusal(source);
    return !refusal || error_set(error, "%s %s", path, refusal);
}

bool workspace_read_source(const struct exercise *exercise, const char *file, struct text *source,
                           struct error *error)
{
    if (file)
        return read_source(file, source, error);
    SCOPED_STRING path = workspace_exercise_path(exercise, exercise->source_name, error);
    if (!path)
        return false;
    return !file_exists(path) && errno == ENOENT
               ? error_set(error, "%s is missing; `make reset EX=%d` brings back the starter", path,
                           exercise->number)
               : read_source(path, source, error);
}

static bool is_original(const char *path, const struct text *text)
{
    SCOPED_TEXT original = {0};
    return file_read(path, GRADE_SOURCE_LIMIT_BYTES, &original, &(struct error){0}) &&
           text_equals(&original, text);
}

bool workspace_is_starter(const struct exercise *exercise, const struct text *source)
{
    return is_original(exercise->starter, source);
}

bool workspace_header_is_stale(const struct exercise *exercise)
{
    struct error ignored = {0};
    SCOPED_TEXT header = {0};
    SCOPED_STRING path = workspace_exercise_path(exercise, exercise->header_name, &ignored);
    return path && file_read(path, GRADE_SOURCE_LIMIT_BYTES, &header, &ignored) &&
           !is_original(exercise->header, &header);
}

bool workspace_lacks(const struct exercise *exercise)
{
    SCOPED_STRING path =
        workspace_exercise_path(exercise, exercise->source_name, &(struct error){0});
    return path && !file_exists(path) && errno == ENOENT;
}

bool workspace_save_copy(const struct exercise *exercise, const char *file,
                         const struct text *contents, struct error *error)
{
    for (unsigned number = 1;; number++) {
        SCOPED_STRING relative =
            text_format(WORKSPACE_STATE "/saved/%s/%u/%s", exercise->folder, number, file);
        SCOPED_STRING path = workspace_path(relative, error);
        if (path && file_exists(path))
            continue;
        if (!path || !file_write(path, contents->data, contents->length, error))
            return false;
        printf("Saved your version as %s\n", relative);
        return true;
    }
}
