#include "grader/engine/catalog.h"

#include "grader/base/file.h"
#include "grader/base/units.h"
#include "grader/engine/kit.h"

#include <ctype.h>
#include <dirent.h>
#include <fnmatch.h>

enum {
    DESCRIPTION_LIMIT_BYTES = 65536,
    NAME_LIMIT = 64,
};

struct catalog kit_catalog;

/* A slip such as "privat" would hand out the checks, so a pack's fields are read strictly. */
static bool check_fields(const cJSON *json, struct error *error)
{
    static const struct {
        const char *names, *kind;
        cJSON_bool (*fits)(const cJSON *value);
    } fields[] = {
        {"@(format|varies)", "a number", cJSON_IsNumber},
        {"@(title|part|chapter|debrief)", "a string", cJSON_IsString},
        {"@(lab|contest|only_if_named|private|withheld)", "true or false", cJSON_IsBool},
        {"hints", "a list", cJSON_IsArray},
    };
    for (const cJSON *value = json->child; value; value = value->next) {
        size_t i = 0;
        while (i < COUNT_OF(fields) && fnmatch(fields[i].names, value->string, FNM_EXTMATCH) != 0)
            i++;
        if (i == COUNT_OF(fields))
            return error_set(error, "there is no field called \"%s\"", value->string);
        if (!fields[i].fits(value) || value != json_field(json, value->string))
            return error_set(error, "\"%s\" must be %s, given once", value->string, fields[i].kind);
    }
    return true;
}

/* A variant takes every field that it lacks from the exercise that it varies. */
static bool inherit(struct exercise *exercise, struct error *error)
{
    cJSON *json = exercise->description;
    if (!json_field(json, "varies"))
        return true;
    exercise->varies = json_field(json, "varies")->valueint;
    const struct exercise *base = catalog_by_number(exercise->varies);
    if (!base || base->in_pack)
        return error_set(error, "it varies %d, which this kit does not have", exercise->varies);
    for (const cJSON *value = base->description->child; value; value = value->next)
        if (!json_field(json, value->string))
            cJSON_AddItemToObject(json, value->string, cJSON_Duplicate(value, true));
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
    const cJSON *list = json_field(exercise->description, "hints"), *item;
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

static bool read_description(struct exercise *exercise, struct error *error)
{
    cJSON *json = exercise->description;
    if (json_number(json, "format", 0) != 1)
        return error_set(error, "it needs \"format\": 1");
    if (!exercise->in_pack && (json_field(json, "varies") || json_field(json, "private")))
        return error_set(error, "only an exercise in a pack can be private or a variant");
    if (exercise->in_pack && !check_fields(json, error))
        return false;
    exercise->has_own_chapter = file_exists(LASTING("%s/chapter.md", exercise->path));
    if (exercise->has_own_chapter) {
        cJSON_DeleteItemFromObjectCaseSensitive(json, "chapter");
        cJSON_AddStringToObject(json, "chapter", LASTING("book/%s.md", exercise->folder));
    }
    if (!inherit(exercise, error))
        return false;
    exercise->debrief = json_string(json, "debrief", "");
    exercise->lab = json_flag(json, "lab");
    exercise->contest = json_flag(json, "contest");
    exercise->only_if_named = json_flag(json, "only_if_named");
    exercise->withheld = json_flag(json, "withheld");
    exercise->is_private = exercise->withheld || json_flag(json, "private");
    return require(exercise, "title", &exercise->title, error) &&
           require(exercise, "part", &exercise->part, error) &&
           require(exercise, "chapter", &exercise->chapter, error) && load_hints(exercise, error);
}

/* A solution lies in its exercise's folder, or for the kit's own course in solutions/. */
static void name_files(struct exercise *exercise)
{
    exercise->original = LASTING("%s/original", exercise->sources);
    exercise->starter = LASTING("%s/%s", exercise->original, exercise->source_name);
    exercise->header = LASTING("%s/%s", exercise->original, exercise->header_name);
    exercise->built = LASTING("%s/course/%s", exercise->build, exercise->folder);
    exercise->checks = LASTING("%s/checks.so", exercise->built);
    exercise->driver = LASTING("%s/driver.o", exercise->built);
    exercise->solution = LASTING("%s/solution.c", exercise->sources);
    if (!exercise->in_pack && !file_exists(exercise->solution))
        exercise->solution =
            LASTING("%s/solutions/%s/%s", kit_root(), exercise->folder, exercise->source_name);
}

/* build is NULL for the kit's own course. A pack's names must be safe in a makefile. */
static bool load_exercise(const char *path, const char *build, struct error *error)
{
    char *folder = basename(path);
    int number = (int)strtol(folder, NULL, 10);
    if (build && fnmatch("@(3[3-9]|[45][0-9])_+([a-zA-Z0-9_])", folder, FNM_EXTMATCH) != 0)
        return error_set(error,
                         "%s needs a name such as 33_one_call: a number from 33 to 59, then "
                         "only letters, digits and underscores",
                         path);
    const struct exercise *other = catalog_by_number(number);
    if (other)
        return error_set(error, "%s and %s have the same number", other->path, path);
    const char *json = LASTING("%s/exercise.json", path);
    if (!build && !file_exists(json))
        json = LASTING("%s/original/exercise.json", path);
    struct exercise *exercise = &kit_catalog.exercises[kit_catalog.count++];
    *exercise = (struct exercise){.number = number,
                                  .folder = folder,
                                  .name = folder + strlen("00_"),
                                  .source_name = LASTING("ex%02d.c", number),
                                  .header_name = LASTING("ex%02d.h", number),
                                  .path = path,
                                  .sources = build ? LASTING("%s/pack/%s", build, folder) : path,
                                  .build = build ? build : kit_build_folder(),
                                  .description = json_load(json, DESCRIPTION_LIMIT_BYTES, error),
                                  .in_pack = build != NULL,
                                  .varies = -1};
    name_files(exercise);
    struct error problem = {0};
    return exercise->description && (read_description(exercise, &problem) ||
                                     error_set(error, "%s: %s", json, problem.message));
}

/* In a pack, a folder that has an exercise.json is an exercise even if it is misnamed. */
bool catalog_add_pack(const char *folder, const char *build, struct error *error)
{
    size_t earlier = kit_catalog.count;
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    bool ok = count >= 0 || error_system(error, "cannot read the exercises in %s", folder);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name, *path = LASTING("%s/%s", folder, name);
        bool numbered = fnmatch("[0-9][0-9]_?*", name, 0) == 0 && file_is_folder(path);
        if (numbered || (build && *name != '.' && file_exists(LASTING("%s/exercise.json", path))))
            ok = ok && load_exercise(path, build, error);
        free(entries[i]);
    }
    free(entries);
    if (!ok)
        kit_catalog.count = earlier;
    return kit_catalog.count > earlier ||
           error_set(error, "%s is no pack: it holds no folder such as 33_one_call", folder);
}

static int by_number(const void *left, const void *right)
{
    return ((const struct exercise *)left)->number - ((const struct exercise *)right)->number;
}

/* Moves each lab back to just after the last of the earlier entries that share its part. */
static void put_labs_after_their_parts(struct exercise *exercises)
{
    for (size_t i = 0; i < kit_catalog.count; i++) {
        struct exercise lab = exercises[i];
        size_t place = i;
        while (lab.lab && place > 0 && strcmp(exercises[place - 1].part, lab.part) != 0)
            place--;
        if (place == 0)
            continue;
        memmove(exercises + place + 1, exercises + place, (i - place) * sizeof lab);
        exercises[place] = lab;
    }
}

bool catalog_load(struct error *error)
{
    bool ok = kit_catalog.count > 0 ||
              catalog_add_pack(LASTING("%s/grader/course", kit_root()), NULL, error);
    qsort(kit_catalog.exercises, kit_catalog.count, sizeof *kit_catalog.exercises, by_number);
    put_labs_after_their_parts(kit_catalog.exercises);
    return ok;
}

const struct exercise *catalog_by_number(int number)
{
    for (size_t i = 0; i < kit_catalog.count; i++)
        if (kit_catalog.exercises[i].number == number)
            return &kit_catalog.exercises[i];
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

static const struct exercise *nearest(const char *typed)
{
    const struct exercise *best = NULL;
    size_t fewest = 2 + strlen(typed) / 4;
    for (size_t i = 0; i < kit_catalog.count; i++) {
        const struct exercise *exercise = &kit_catalog.exercises[i];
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

const struct exercise *catalog_find(const char *wanted, struct error *error)
{
    char typed[NAME_LIMIT] = {0};
    for (size_t i = 0; wanted[i] && i < NAME_LIMIT - 1; i++)
        typed[i] = (char)(strchr("- ", wanted[i]) ? '_' : tolower((unsigned char)wanted[i]));
    uint64_t number;
    bool numeric = units_parse_whole(typed + (text_starts_with(typed, "ex") ? 2 : 0), &number);
    for (size_t i = 0; i < kit_catalog.count; i++) {
        const struct exercise *exercise = &kit_catalog.exercises[i];
        if (numeric ? number == (uint64_t)exercise->number
                    : !strcmp(typed, exercise->name) || !strcmp(typed, exercise->folder))
            return exercise;
    }
    const struct exercise *near = numeric ? NULL : nearest(typed);
    if (near)
        error_set(error, "there is no exercise \"%s\"; did you mean %s (%d)?", wanted, near->name,
                  near->number);
    else
        error_set(error, "there is no exercise \"%s\"; `make list` shows all %zu", wanted,
                  kit_catalog.count);
    return NULL;
}
