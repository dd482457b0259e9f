#include "grader/engine/catalog.h"

#include "grader/base/file.h"
#include "grader/base/json.h"
#include "grader/base/memory.h"
#include "grader/base/units.h"
#include "grader/engine/kit.h"

#include <ctype.h>
#include <dirent.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum {
    DESCRIPTION_LIMIT_BYTES = 65536,
    NAME_LIMIT = 64,
};

static bool require(const cJSON *object, const char *field, char **value, const char *path,
                    struct error *error)
{
    *value = text_copy(json_string(object, field, ""));
    return **value || error_set(error, "%s lacks a \"%s\"", path, field);
}

static bool load_hints(struct exercise *exercise, const cJSON *json, const char *path,
                       struct error *error)
{
    const cJSON *list = cJSON_GetObjectItemCaseSensitive(json, "hints"), *item;
    if (list && !cJSON_IsArray(list))
        return error_set(error, "the hints in %s are not a list", path);
    if (cJSON_GetArraySize(list) > HINT_LIMIT)
        return error_set(error, "%s has more than %d hints", path, HINT_LIMIT);
    cJSON_ArrayForEach(item, list) {
        exercise->hints = memory_grow(exercise->hints, exercise->hint_count, sizeof(struct hint));
        struct hint *hint = &exercise->hints[exercise->hint_count++];
        hint->check = text_copy(json_string(item, "check", ""));
        hint->text = text_copy(json_string(item, "text", ""));
        if (!*hint->check || !*hint->text)
            return error_set(error, "hint %zu in %s lacks a \"%s\"", exercise->hint_count, path,
                             *hint->check ? "text" : "check");
    }
    return true;
}

static bool load_exercise(struct exercise *exercise, const char *folder, struct error *error)
{
    exercise->number = (int)strtol(folder, NULL, 10);
    exercise->folder = text_copy(folder);
    exercise->name = exercise->folder + strlen("00_");
    exercise->source_name = text_format("ex%02d.c", exercise->number);
    exercise->header_name = text_format("ex%02d.h", exercise->number);

    char *path = text_format("%s/grader/course/%s/exercise.json", kit_root(), folder);
    if (!file_exists(path)) {
        free(path);
        path = exercise_original_path(exercise, "exercise.json");
    }
    cJSON *json = json_load(path, DESCRIPTION_LIMIT_BYTES, error);
    exercise->lab = cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(json, "lab"));
    exercise->debrief = text_copy(json_string(json, "debrief", ""));
    bool ok =
        json &&
        (json_number(json, "format", 0) == 1 || error_set(error, "%s is not in format 1", path)) &&
        require(json, "title", &exercise->title, path, error) &&
        require(json, "part", &exercise->part, path, error) &&
        require(json, "chapter", &exercise->chapter, path, error) &&
        load_hints(exercise, json, path, error);
    cJSON_Delete(json);
    free(path);
    return ok;
}

/* Moves each lab back to just after the last of the earlier entries that share its part. */
static void put_labs_after_their_parts(struct catalog *catalog)
{
    struct exercise *all = catalog->exercises;
    for (size_t i = 0; i < catalog->count; i++) {
        struct exercise lab = all[i];
        size_t place = i;
        while (lab.lab && place > 0 && strcmp(all[place - 1].part, lab.part) != 0)
            place--;
        if (place == 0)
            continue;
        memmove(all + place + 1, all + place, (i - place) * sizeof *all);
        all[place] = lab;
    }
}

static int is_exercise(const struct dirent *entry)
{
    return fnmatch("[0-9][0-9]_?*", entry->d_name, 0) == 0;
}

bool catalog_load(struct catalog *catalog, struct error *error)
{
    *catalog = (struct catalog){0};
    char *course = text_format("%s/grader/course", kit_root());
    struct dirent **entries = NULL;
    int count = scandir(course, &entries, is_exercise, alphasort);
    bool ok = count >= 0 || error_system(error, "cannot read the exercises in %s", course);
    for (int i = 0; i < count; i++) {
        catalog->exercises =
            memory_grow(catalog->exercises, catalog->count, sizeof(struct exercise));
        ok &= load_exercise(&catalog->exercises[catalog->count++], entries[i]->d_name, error);
        free(entries[i]);
    }
    free(entries);
    free(course);
    if (ok)
        put_labs_after_their_parts(catalog);
    else
        catalog_free(catalog);
    return ok;
}

void catalog_free(struct catalog *catalog)
{
    for (size_t i = 0; i < catalog->count; i++) {
        struct exercise *exercise = &catalog->exercises[i];
        free(exercise->folder);
        free(exercise->source_name);
        free(exercise->header_name);
        free(exercise->title);
        free(exercise->part);
        free(exercise->chapter);
        for (size_t k = 0; k < exercise->hint_count; k++) {
            free(exercise->hints[k].check);
            free(exercise->hints[k].text);
        }
        free(exercise->hints);
        free(exercise->debrief);
    }
    free(catalog->exercises);
    *catalog = (struct catalog){0};
}

const struct exercise *catalog_by_number(const struct catalog *catalog, int number)
{
    for (size_t i = 0; i < catalog->count; i++)
        if (catalog->exercises[i].number == number)
            return &catalog->exercises[i];
    return NULL;
}

/* Levenshtein's distance. typed is shorter than NAME_LIMIT. */
static size_t edits_between(const char *typed, const char *name)
{
    size_t length = strlen(typed), row[NAME_LIMIT] = {0};
    for (size_t i = 0; i <= length; i++)
        row[i] = i;
    for (; *name; name++) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i <= length; i++) {
            size_t replace = diagonal + (typed[i - 1] != *name);
            size_t insert = 1 + (row[i] < row[i - 1] ? row[i] : row[i - 1]);
            diagonal = row[i];
            row[i] = replace < insert ? replace : insert;
        }
    }
    return row[length];
}

static const struct exercise *nearest(const struct catalog *catalog, const char *typed)
{
    const struct exercise *best = NULL;
    size_t fewest = 2 + strlen(typed) / 4;
    for (size_t i = 0; i < catalog->count; i++) {
        const struct exercise *exercise = &catalog->exercises[i];
        size_t edits = edits_between(typed, isdigit(*typed) ? exercise->folder : exercise->name);
        if (edits > 2 && strlen(typed) >= 3 && strstr(exercise->folder, typed))
            edits = strlen(typed) < 4 ? 1 : 2;
        if (edits < fewest) {
            fewest = edits;
            best = exercise;
        }
    }
    return best;
}

const struct exercise *catalog_find(const struct catalog *catalog, const char *wanted,
                                    struct error *error)
{
    char typed[NAME_LIMIT] = {0};
    for (size_t i = 0; wanted[i] && i < NAME_LIMIT - 1; i++)
        typed[i] = (char)(strchr("- ", wanted[i]) ? '_' : tolower((unsigned char)wanted[i]));
    uint64_t number;
    bool numeric = units_parse_whole(typed + (text_starts_with(typed, "ex") ? 2 : 0), &number);
    for (size_t i = 0; i < catalog->count; i++) {
        const struct exercise *exercise = &catalog->exercises[i];
        if (numeric ? number == (uint64_t)exercise->number
                    : !strcmp(typed, exercise->name) || !strcmp(typed, exercise->folder))
            return exercise;
    }
    const struct exercise *near = numeric ? NULL : nearest(catalog, typed);
    if (near)
        error_set(error, "there is no exercise \"%s\"; did you mean %s (%d)?", wanted, near->name,
                  near->number);
    else
        error_set(error, "there is no exercise \"%s\"; `make list` shows all %zu", wanted,
                  catalog->count);
    return NULL;
}
