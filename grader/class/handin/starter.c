#include "grader/class/handin/starter.h"

#include "grader/base/digest.h"
#include "grader/base/file.h"
#include "grader/base/memory.h"
#include "grader/engine/grade.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

uint64_t starter_hash_of(const struct text *source)
{
    static const char mark[] = "\xef\xbb\xbf";
    const char *bytes = text_string(source);
    char *kept = memory_new(source->length, 1);
    size_t count = 0;
    for (size_t i = text_starts_with(bytes, mark) ? strlen(mark) : 0; i < source->length; i++)
        if (!isspace((unsigned char)bytes[i]))
            kept[count++] = bytes[i];
    struct digest digest = digest_of(kept, count);
    free(kept);
    digest.hex[2 * sizeof(uint64_t)] = '\0';
    return strtoull(digest.hex, NULL, 16);
}

/* Frees the path. */
static uint64_t hash_of_file(char *path)
{
    struct text contents = {0};
    bool found = file_read(path, GRADE_SOURCE_LIMIT_BYTES, &contents, &(struct error){0});
    uint64_t hash = found ? starter_hash_of(&contents) : 0;
    text_free(&contents);
    free(path);
    return hash;
}

uint64_t starter_hash(const struct exercise *exercise)
{
    return hash_of_file(exercise_original_path(exercise, exercise->source_name));
}

uint64_t starter_solution_hash(const struct exercise *exercise)
{
    return hash_of_file(exercise_solution_path(exercise));
}

bool starter_is_untouched(const struct exercise *exercise, const struct text *source)
{
    return starter_hash_of(source) == starter_hash(exercise);
}
