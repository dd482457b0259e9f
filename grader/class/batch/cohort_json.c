/* A cohort as JSON, and back. The instructors' page of the manual describes the fields. */
#include "grader/class/batch/cohort.h"

#include "grader/base/memory.h"
#include "grader/class/sheet/timestamp.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

cJSON *cohort_settings_to_json(const struct cohort *cohort)
{
    char seed[24];
    snprintf(seed, sizeof seed, "%" PRIu64, cohort->seed);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "format", COHORT_FORMAT);
    cJSON_AddStringToObject(json, "seed", seed);
    cJSON_AddStringToObject(json, "grader_version", cohort->grader);
    cJSON_AddStringToObject(json, "grader_sha256", cohort->build.hex);
    cJSON_AddStringToObject(json, "compiler", cohort->compiler);
    cJSON *protections = cJSON_AddObjectToObject(json, "protections");
    cJSON_AddBoolToObject(protections, "seccomp", cohort->protections.seccomp);
    cJSON_AddBoolToObject(protections, "landlock", cohort->protections.landlock);
    cJSON_AddBoolToObject(protections, "separate_user", cohort->protections.separate_user);
    cJSON_AddStringToObject(json, "class_sha256", cohort->plan.hex);
    cJSON_AddNumberToObject(json, "shard", (double)cohort->shard);
    cJSON_AddNumberToObject(json, "shard_count", (double)cohort->shard_count);
    cJSON *exercises = cJSON_AddArrayToObject(json, "exercises");
    for (size_t i = 0; i < cohort->selection.count; i++) {
        cJSON *exercise = cJSON_CreateObject();
        cJSON_AddNumberToObject(exercise, "exercise", cohort->selection.exercises[i]->number);
        cJSON_AddNumberToObject(exercise, "weight", cohort->weights[i]);
        cJSON_AddItemToArray(exercises, exercise);
    }
    cJSON_AddNumberToObject(json, "max_total", cohort_max_total(cohort));
    cJSON *strays = cJSON_AddArrayToObject(json, "strays");
    for (size_t i = 0; i < cohort->stray_count; i++)
        cJSON_AddItemToArray(strays, cJSON_CreateString(cohort->strays[i]));
    return json;
}

/* cJSON prints NAN as null, which is what a missing score is. */
static cJSON *work_to_json(int number, const struct work *work)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "exercise", number);
    cJSON_AddStringToObject(json, "state", work_state_name(work->state));
    cJSON_AddNumberToObject(json, "score", work->score);
    cJSON_AddStringToObject(json, "note", work->note);
    cJSON_AddStringToObject(json, "override_reason", work->override_reason);
    if (!work_has_source(work))
        return json;
    cJSON_AddStringToObject(json, "file", work->file);
    cJSON_AddStringToObject(json, "source_sha256", work->source.digest.hex);
    cJSON_AddBoolToObject(json, "is_starter", work->is_starter);
    cJSON_AddBoolToObject(json, "is_solution", work->is_solution);
    cJSON_AddStringToObject(json, "report_key", work->report_key.hex);
    return json;
}

cJSON *student_to_json(const struct cohort *cohort, const struct student *student)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "student", student->name);
    cJSON_AddStringToObject(json, "id", student->id);
    cJSON_AddStringToObject(json, "platform", platform_name(student->platform));
    cJSON_AddStringToObject(json, "folder", student->slug);
    cJSON_AddStringToObject(json, "upload_name", student->upload_name);
    cJSON_AddStringToObject(json, "submitted", timestamp_text(student->submitted_s).text);
    cJSON_AddStringToObject(json, "late", lateness_name(student->late));
    cJSON_AddNumberToObject(json, "total", student->total);
    cJSON_AddStringToObject(json, "remarks", student->remarks);
    cJSON_AddBoolToObject(json, "needs_a_look", student->needs_a_look);
    cJSON *works = cJSON_AddArrayToObject(json, "exercises");
    for (size_t i = 0; i < cohort->selection.count; i++)
        cJSON_AddItemToArray(
            works, work_to_json(cohort->selection.exercises[i]->number, &student->works[i]));
    return json;
}

static const cJSON *field(const cJSON *json, const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(json, name);
}

static char *clean_copy(const char *value)
{
    struct text text = {0};
    text_add_clean(&text, value, strlen(value));
    return text_take(&text);
}

static char *string_field(const cJSON *json, const char *name)
{
    return clean_copy(json_string(json, name, ""));
}

/* A digest ends up in a path, so anything else reads as no digest at all. */
static struct digest digest_field(const cJSON *json, const char *name)
{
    struct digest digest = {""};
    const char *value = json_string(json, name, "");
    if (strlen(value) == sizeof digest.hex - 1 && !value[strspn(value, "0123456789abcdef")])
        memcpy(digest.hex, value, sizeof digest.hex);
    return digest;
}

static int count_field(const cJSON *json, const char *name)
{
    double value = json_number(json, name, 0);
    return value >= 0 && value <= ROSTER_STUDENT_LIMIT ? (int)value : 0;
}

static bool work_from_json(const cJSON *json, struct work *work)
{
    *work = (struct work){
        .file = string_field(json, "file"),
        .note = string_field(json, "note"),
        .override_reason = string_field(json, "override_reason"),
        .score = json_number(json, "score", NAN),
        .source.digest = digest_field(json, "source_sha256"),
        .report_key = digest_field(json, "report_key"),
        .is_starter = cJSON_IsTrue(field(json, "is_starter")),
        .is_solution = cJSON_IsTrue(field(json, "is_solution")),
    };
    for (; work->state < WORK_STATE_COUNT; work->state++)
        if (strcmp(json_string(json, "state", ""), work_state_name(work->state)) == 0)
            return true;
    return false;
}

static bool student_from_json(const cJSON *json, size_t work_count, struct student *student)
{
    *student = (struct student){
        .name = string_field(json, "student"),
        .id = string_field(json, "id"),
        .slug = string_field(json, "folder"),
        .upload_name = string_field(json, "upload_name"),
        .submitted_s = timestamp_parse(json_string(json, "submitted", "")),
        .remarks = string_field(json, "remarks"),
        .needs_a_look = cJSON_IsTrue(field(json, "needs_a_look")),
        .total = json_number(json, "total", NAN),
        .works = memory_new(work_count, sizeof(struct work)),
    };
    for (enum platform platform = 0; platform < PLATFORM_COUNT; platform++)
        if (strcmp(json_string(json, "platform", ""), platform_name(platform)) == 0)
            student->platform = platform;
    for (enum lateness late = 0; late < LATENESS_COUNT; late++)
        if (strcmp(json_string(json, "late", ""), lateness_name(late)) == 0)
            student->late = late;
    bool ok = student->slug[0] && student->slug[0] != '.' && !strchr(student->slug, '/');
    for (size_t i = 0; i < work_count; i++)
        ok &= work_from_json(cJSON_GetArrayItem(field(json, "exercises"), (int)i),
                             &student->works[i]);
    return ok;
}

static bool selection_from_json(const cJSON *exercises, const struct catalog *catalog,
                                struct cohort *cohort)
{
    struct selection *selection = &cohort->selection;
    for (const cJSON *json = exercises ? exercises->child : NULL; json; json = json->next) {
        const struct exercise *exercise = catalog_by_number(catalog, count_field(json, "exercise"));
        if (!exercise || selection->count == EXERCISE_NUMBER_LIMIT)
            return false;
        cohort->weights[selection->count] = json_number(json, "weight", 1);
        selection->exercises[selection->count++] = exercise;
    }
    return selection->count > 0;
}

bool cohort_from_json(const cJSON *json, const struct catalog *catalog, struct cohort *cohort)
{
    const cJSON *protections = field(json, "protections"), *strays = field(json, "strays");
    const cJSON *students = field(json, "students");
    *cohort = (struct cohort){
        .grader = string_field(json, "grader_version"),
        .compiler = string_field(json, "compiler"),
        .build = digest_field(json, "grader_sha256"),
        .plan = digest_field(json, "class_sha256"),
        .protections.seccomp = cJSON_IsTrue(field(protections, "seccomp")),
        .protections.landlock = cJSON_IsTrue(field(protections, "landlock")),
        .protections.separate_user = cJSON_IsTrue(field(protections, "separate_user")),
        .shard = (uint64_t)count_field(json, "shard"),
        .shard_count = (uint64_t)count_field(json, "shard_count"),
    };
    bool ok = count_field(json, "format") == COHORT_FORMAT && cJSON_IsArray(students) &&
              cohort->shard >= 1 && cohort->shard <= cohort->shard_count &&
              units_parse_whole(json_string(json, "seed", ""), &cohort->seed) &&
              selection_from_json(field(json, "exercises"), catalog, cohort);
    for (const cJSON *item = strays ? strays->child : NULL; item; item = item->next) {
        cohort->strays = memory_grow(cohort->strays, cohort->stray_count, sizeof *cohort->strays);
        cohort->strays[cohort->stray_count++] =
            clean_copy(cJSON_IsString(item) ? item->valuestring : "");
    }
    for (const cJSON *item = ok ? students->child : NULL; item; item = item->next) {
        cohort->students = memory_grow(cohort->students, cohort->count, sizeof *cohort->students);
        ok &= student_from_json(item, cohort->selection.count, &cohort->students[cohort->count++]);
    }
    return ok;
}
