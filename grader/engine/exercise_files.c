/* Where an exercise's files are, and a fingerprint of those that grade it. */
#include "grader/base/file.h"
#include "grader/engine/catalog.h"
#include "grader/engine/kit.h"

enum {
    PART_LIMIT_BYTES = 256 << 20,
};

char *exercise_original_path(const struct exercise *exercise, const char *file)
{
    return text_format("%s/original/%s", exercise->sources, file);
}

char *exercise_built_path(const struct exercise *exercise, const char *file)
{
    return text_format("%s/course/%s/%s", exercise->build, exercise->folder, file);
}

char *exercise_solution_path(const struct exercise *exercise)
{
    SCOPED_STRING inside = text_format("%s/solution.c", exercise->sources);
    return file_exists(inside) ? text_copy(inside)
                               : text_format("%s/solutions/%s/%s", kit_root(), exercise->folder,
                                             exercise->source_name);
}

bool exercise_has_solution(const struct exercise *exercise)
{
    SCOPED_STRING path = exercise_solution_path(exercise);
    return file_exists(path);
}

/* Frees the path. */
static bool digest_file(char *path, struct digest *digest, struct error *error)
{
    SCOPED_TEXT contents = {0};
    bool ok = file_read(path, PART_LIMIT_BYTES, &contents, error);
    if (ok)
        *digest = digest_of(contents.data, contents.length);
    free(path);
    return ok;
}

bool exercise_fingerprint(const struct exercise *exercise, struct digest *fingerprint,
                          struct error *error)
{
    static struct digest program;
    if (!*program.hex && !digest_file(text_copy("/proc/self/exe"), &program, error))
        return false;
    struct digest parts[4] = {program};
    if (!digest_file(exercise_built_path(exercise, "checks.so"), &parts[1], error) ||
        !digest_file(exercise_built_path(exercise, "driver.o"), &parts[2], error) ||
        !digest_file(exercise_original_path(exercise, exercise->header_name), &parts[3], error))
        return false;
    *fingerprint = digest_of(parts, sizeof parts);
    return true;
}
