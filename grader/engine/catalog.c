#include "grader/engine/catalog.h"

#include "grader/base/file.h"
#include "grader/base/memory.h"
#include "grader/base/units.h"

#include <ctype.h>
#include <dirent.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DESCRIPTION_LIMIT_BYTES = 65536,
    NAME_LIMIT = 64,
};

static const cJSON *field(const struct exercise *exercise, const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(exercise->description, name);
}

/* A slip such as "privat" would hand out the checks, so a pack's fields are read strictly. */
static bool check_fields(const struct exercise *exercise, struct error *error)
{
    static const struct {
        const char *name;
        cJSON_bool (*fits)(const cJSON *value);
        const char *kind;
    } fields[] = {
        {"format", cJSON_IsNumber, "a number"},
        {"title", cJSON_IsString, "a string"},
        {"part", cJSON_IsString, "a string"},
        {"chapter", cJSON_IsString, "a string"},
        {"debrief", cJSON_IsString, "a string"},
        {"hints", cJSON_IsArray, "a list"},
        {"varies", cJSON_IsNumber, "a number"},
        {"lab", cJSON_IsBool, "true or false"},
        {"contest", cJSON_IsBool, "true or false"},
        {"only_if_named", cJSON_IsBool, "true or false"},
        {"private", cJSON_IsBool, "true or false"},
        {"withheld", cJSON_IsBool, "true or false"},
    };
    for (const cJSON *value = exercise->description->child; value; value = value->next) {
        size_t i = 0;
        while (i < COUNT_OF(fields) && strcmp(fields[i].name, value->string) != 0)
            i++;
        if (i == COUNT_OF(fields))
            return error_set(error, "there is no field called \"%s\"", value->string);
        if (!fields[i].fits(value))
            return error_set(error, "\"%s\" must be %s", value->string, fields[i].kind);
        if (value != field(exercise, value->string))
            return error_set(error, "\"%s\" is given twice", value->string);
    }
    return true;
}

/* A variant takes every field that it lacks from the exercise that it varies. */
static bool inherit(struct exercise *exercise, const struct catalog *catalog, struct error *error)
{
    if (!field(exercise, "varies"))
        return true;
    exercise->varies = field(exercise, "varies")->valueint;
    const struct exercise *base = catalog_by_number(catalog, exercise->varies);
    if (!base || base->in_pack)
        return error_set(error, "it varies %d, which this kit does not have", exercise->varies);
    for (const cJSON *value = base->description->child; value; value = value->next)
        if (!field(exercise, value->string))
            cJSON_AddItemToObject(exercise->description, value->string,
                                  cJSON_Duplicate(value, true));
    return true;
}

static bool require(const struct exercise *exercise, const char *name, const char **value,
                    struct error *error)
{
    *value = json_string(exercise->description, name, "");
    return **value || error_set(error, "it lacks a \"%s\"", name);
}

static bool load_hints(struct exercise *exercise, struct error *error)
{
    const cJSON *list = field(exercise, "hints"), *item;
    if (list && !cJSON_IsArray(list))
        return error_set(error, "the hints are not a list");
    if (cJSON_GetArraySize(list) > HINT_LIMIT)
        return error_set(error, "it has more than %d hints", HINT_LIMIT);
    cJSON_ArrayForEach(item, list) {
        struct hint hint = {json_string(item, "check", ""), json_string(item, "text", "")};
        exercise->hints = memory_grow(exercise->hints, exercise->hint_count, sizeof hint);
        exercise->hints[exercise->hint_count++] = hint;
        if (!*hint.check || !*hint.text)
            return error_set(error, "hint %zu lacks a \"%s\"", exercise->hint_count,
                             *hint.check ? "text" : "check");
    }
    return true;
}

static bool read_description(struct exercise *exercise, const struct catalog *catalog,
                             struct error *error)
{
    if (json_number(exercise->description, "format", 0) != 1)
        return error_set(error, "it needs \"format\": 1");
    if (!exercise->in_pack && (field(exercise, "varies") || field(exercise, "private")))
        return error_set(error, "only an exercise in a pack can be private or a variant");
    if (exercise->in_pack && !check_fields(exercise, error))
        return false;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/chapter.md", exercise->path);
    exercise->has_own_chapter = file_exists(path);
    if (exercise->has_own_chapter) {
        snprintf(path, sizeof path, "book/%s.md", exercise->folder);
        cJSON_DeleteItemFromObjectCaseSensitive(exercise->description, "chapter");
        cJSON_AddStringToObject(exercise->description, "chapter", path);
    }
    if (!inherit(exercise, catalog, error))
        return false;
    exercise->debrief = json_string(exercise->description, "debrief", "");
    exercise->lab = cJSON_IsTrue(field(exercise, "lab"));
    exercise->contest = cJSON_IsTrue(field(exercise, "contest"));
    exercise->only_if_named = cJSON_IsTrue(field(exercise, "only_if_named"));
    exercise->withheld = cJSON_IsTrue(field(exercise, "withheld"));
    exercise->is_private = exercise->withheld || cJSON_IsTrue(field(exercise, "private"));
    return require(exercise, "title", &exercise->title, error) &&
           require(exercise, "part", &exercise->part, error) &&
           require(exercise, "chapter", &exercise->chapter, error) && load_hints(exercise, error);
}

/* Such a name is safe in a makefile, in a shell and in an archive. */
static bool suits_a_pack(const char *folder, int number)
{
    return number >= PACK_FIRST_NUMBER && number <= PACK_LAST_NUMBER &&
           fnmatch("[0-9][0-9]_+([a-zA-Z0-9_])", folder, FNM_EXTMATCH) == 0;
}

static bool load_exercise(struct catalog *catalog, const struct pack *pack, bool in_kit,
                          const char *folder, struct error *error)
{
    int number = (int)strtol(folder, NULL, 10);
    const struct exercise *other = catalog_by_number(catalog, number);
    if (!in_kit && !suits_a_pack(folder, number))
        return error_set(error,
                         "%s/%s needs a name such as 33_one_call: a number from %d to %d, then "
                         "only letters, digits and underscores",
                         pack->folder, folder, PACK_FIRST_NUMBER, PACK_LAST_NUMBER);
    if (other)
        return error_set(error, "%s and %s/%s have the same number", other->path, pack->folder,
                         folder);
    catalog->exercises = memory_grow(catalog->exercises, catalog->count, sizeof(struct exercise));
    struct exercise *exercise = &catalog->exercises[catalog->count++];
    *exercise = (struct exercise){.number = number,
                                  .folder = text_copy(folder),
                                  .source_name = text_format("ex%02d.c", number),
                                  .header_name = text_format("ex%02d.h", number),
                                  .pack = pack,
                                  .in_pack = !in_kit,
                                  .path = text_format("%s/%s", pack->folder, folder),
                                  .sources = text_format("%s/%s", pack->sources, folder),
                                  .varies = -1};
    exercise->name = exercise->folder + strlen("00_");

    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/exercise.json", exercise->path);
    if (in_kit && !file_exists(path))
        snprintf(path, sizeof path, "%s/original/exercise.json", exercise->path);
    exercise->description = json_load(path, DESCRIPTION_LIMIT_BYTES, error);
    struct error problem = {0};
    return exercise->description && (read_description(exercise, catalog, &problem) ||
                                     error_set(error, "%s: %s", path, problem.message));
}

/* In a pack, a folder that has an exercise.json is an exercise even if it is misnamed. */
static bool is_exercise(const struct pack *pack, bool in_kit, const char *name)
{
    char path[PATH_MAX];
    bool numbered = fnmatch("[0-9][0-9]_?*", name, 0) == 0;
    snprintf(path, sizeof path, "%s/%s/%s", pack->folder, name, numbered ? "." : "exercise.json");
    return (numbered || (!in_kit && *name != '.')) && file_exists(path);
}

static bool load_pack(struct catalog *catalog, const struct pack *pack, bool in_kit,
                      struct error *error)
{
    size_t earlier = catalog->count;
    struct dirent **entries = NULL;
    int count = scandir(pack->folder, &entries, NULL, alphasort);
    bool ok = count >= 0 || error_system(error, "cannot read the exercises in %s", pack->folder);
    for (int i = 0; i < count; i++) {
        if (ok && is_exercise(pack, in_kit, entries[i]->d_name))
            ok = load_exercise(catalog, pack, in_kit, entries[i]->d_name, error);
        free(entries[i]);
    }
    free(entries);
    return ok && (in_kit || catalog->count > earlier ||
                  error_set(error, "%s is no pack: it holds no folder such as 33_one_call",
                            pack->folder));
}

static int by_number(const void *left, const void *right)
{
    return ((const struct exercise *)left)->number - ((const struct exercise *)right)->number;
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

bool catalog_load(struct catalog *catalog, struct error *error)
{
    *catalog = (struct catalog){0};
    size_t count;
    const struct pack *packs = pack_all(&count);
    for (size_t i = 0; i < count; i++) {
        if (!load_pack(catalog, &packs[i], i == 0, error)) {
            catalog_free(catalog);
            return false;
        }
    }
    if (catalog->count > 0)
        qsort(catalog->exercises, catalog->count, sizeof(struct exercise), by_number);
    put_labs_after_their_parts(catalog);
    return true;
}

void catalog_free(struct catalog *catalog)
{
    for (size_t i = 0; i < catalog->count; i++) {
        struct exercise *exercise = &catalog->exercises[i];
        free(exercise->folder);
        free(exercise->source_name);
        free(exercise->header_name);
        free(exercise->path);
        free(exercise->sources);
        free(exercise->hints);
        cJSON_Delete(exercise->description);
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
