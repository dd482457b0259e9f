/* A cohort from its JSON. Version 1.0 wrote the same format with fewer fields. */
#include "grader/base/memory.h"
#include "grader/class/batch/cohort.h"
#include "grader/class/policy/fields.h"
#include "grader/class/sheet/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *kept(struct cohort *cohort, const char *value)
{
    struct text text = {0};
    text_add_clean(&text, value ? value : "", value ? strlen(value) : 0);
    return arena_take(&cohort->arena, text_take(&text));
}

static const char *string_field(struct cohort *cohort, const cJSON *json, const char *name)
{
    return kept(cohort, json_string(json, name, ""));
}

static bool flag_field(const cJSON *json, const char *name)
{
    return cJSON_IsTrue(fields_get(json, name));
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
    return value >= 0 && value <= ROSTER_CLASS_LIMIT ? (int)value : 0;
}

static void *room_for(struct cohort *cohort, const cJSON *list, size_t size)
{
    return arena_extend(&cohort->arena, NULL, 0, (size_t)cJSON_GetArraySize(list), size);
}

static bool read_question(struct cohort *cohort, const cJSON *json, struct question *question)
{
    const cJSON *files = fields_get(json, "files"), *file;
    *question = (struct question){
        .exercise = count_field(json, "exercise"),
        .student = string_field(cohort, json, "student"),
        .id = string_field(cohort, json, "id"),
        .text = string_field(cohort, json, "question"),
        .files = room_for(cohort, files, sizeof(struct file_copy)),
    };
    bool ok = decisions_read_source(json_string(json, "source", ""), &question->topic,
                                    &question->version);
    cJSON_ArrayForEach(file, files) {
        const char *name = kept(cohort, cJSON_GetStringValue(file));
        ok &= text_starts_with(name, "questions/") && !words_listed(name, '/', "..");
        question->files[question->file_count++].name = name;
    }
    return ok;
}

static struct decided read_decided(struct cohort *cohort, const cJSON *json)
{
    const char *reason = string_field(cohort, json, "override_reason");
    return (struct decided){
        .mark = json_number(json, cohort->is_from_1_0 && *reason ? "score" : "override", NAN),
        .adjustment = json_number(json, "adjustment", 0),
        .excused = flag_field(json, "excused"),
        .reason = reason,
        .comment = string_field(cohort, json, "comment"),
    };
}

static bool read_work(struct cohort *cohort, const cJSON *json, struct work *work)
{
    *work = (struct work){
        .file = string_field(cohort, json, "file"),
        .note = string_field(cohort, json, "note"),
        .decided = read_decided(cohort, json),
        .earned = json_number(json, cohort->is_from_1_0 ? "score" : "earned", NAN),
        .score = json_number(json, "score", NAN),
        .dropped = flag_field(json, "dropped"),
        .source.digest = digest_field(json, "source_sha256"),
        .report_key = digest_field(json, "report_key"),
        .is_starter = flag_field(json, "is_starter"),
        .is_solution = flag_field(json, "is_solution"),
        .copy_key = fields_get(json, "copy_key") ? string_field(cohort, json, "copy_key") : NULL,
    };
    for (; work->state < WORK_STATE_COUNT; work->state++)
        if (strcmp(json_string(json, "state", ""), work_state_name(work->state)) == 0)
            return true;
    return false;
}

/* Version 1.0 kept only the total, so one step stands for all that moved it. */
static void complete_from_1_0(struct cohort *cohort, struct student *student)
{
    double sum = 0;
    for (size_t k = 0; k < cohort->selection.count; k++)
        sum += isnan(student->works[k].score) ? 0 : cohort->weights[k] * student->works[k].score;
    student->handed_in = true;
    if (!(fabs(student->total - sum) >= 0.005))
        return;
    struct step step = {.label = "Penalties and overrides", .points = student->total - sum};
    student->steps = arena_extend(&cohort->arena, &step, 1, 0, sizeof step);
    student->step_count = 1;
}

static bool read_student(struct cohort *cohort, const cJSON *json, struct student *student)
{
    int64_t submitted_s = timestamp_parse(json_string(json, "submitted", ""));
    const cJSON *questions = fields_get(json, "questions"), *steps = fields_get(json, "steps"),
                *item;
    student->name = string_field(cohort, json, "student");
    student->id = string_field(cohort, json, "id");
    student->slug = string_field(cohort, json, "folder");
    student->upload_name = string_field(cohort, json, "upload_name");
    student->group = string_field(cohort, json, "group");
    student->section = string_field(cohort, json, "section");
    student->on_roster = flag_field(json, "on_roster");
    student->handed_in = flag_field(json, "handed_in");
    student->submitted = (struct time_span){submitted_s, submitted_s};
    student->remarks = string_field(cohort, json, "remarks");
    student->needs_a_look = flag_field(json, "needs_a_look");
    student->waits_for = string_field(cohort, json, "waits_for");
    student->decided = read_decided(cohort, json);
    student->total = json_number(json, "total", NAN);
    student->questions = room_for(cohort, questions, sizeof(struct question));
    student->steps = room_for(cohort, steps, sizeof(struct step));
    for (enum platform platform = 0; platform < PLATFORM_COUNT; platform++)
        if (strcmp(json_string(json, "platform", ""), platform_name(platform)) == 0)
            student->platform = platform;
    for (enum lateness late = 0; late < LATENESS_COUNT; late++)
        if (strcmp(json_string(json, "late", ""), lateness_name(late)) == 0)
            student->late = late;
    bool ok = student->slug[0] && student->slug[0] != '.' && !strchr(student->slug, '/');
    cJSON_ArrayForEach(item, questions)
        ok &= read_question(cohort, item, &student->questions[student->question_count++]);
    cJSON_ArrayForEach(item, steps)
        student->steps[student->step_count++] =
            (struct step){string_field(cohort, item, "label"), json_number(item, "points", 0)};
    for (size_t i = 0; i < cohort->selection.count; i++)
        ok &= read_work(cohort, cJSON_GetArrayItem(fields_get(json, "exercises"), (int)i),
                        &student->works[i]);
    if (cohort->is_from_1_0)
        complete_from_1_0(cohort, student);
    return ok;
}

static bool read_selection(const cJSON *exercises, const struct catalog *catalog,
                           struct cohort *cohort)
{
    struct selection *selection = &cohort->selection;
    const cJSON *json;
    cJSON_ArrayForEach(json, exercises) {
        const struct exercise *exercise = catalog_by_number(catalog, count_field(json, "exercise"));
        if (!exercise || selection->count == EXERCISE_NUMBER_LIMIT)
            return false;
        cohort->weights[selection->count] = json_number(json, "weight", 1);
        cohort->rules[selection->count] = string_field(cohort, json, "rules");
        selection->exercises[selection->count++] = exercise;
    }
    return selection->count > 0;
}

bool cohort_from_json(const cJSON *json, const struct catalog *catalog, struct cohort *cohort)
{
    const cJSON *protections = fields_get(json, "protections"), *item;
    const cJSON *students = fields_get(json, "students");
    *cohort = (struct cohort){
        .build = digest_field(json, "grader_sha256"),
        .plan = digest_field(json, "class_sha256"),
        .protections.seccomp = flag_field(protections, "seccomp"),
        .protections.landlock = flag_field(protections, "landlock"),
        .protections.separate_user = flag_field(protections, "separate_user"),
        .shard = (uint64_t)count_field(json, "shard"),
        .shard_count = (uint64_t)count_field(json, "shard_count"),
        .best = (size_t)count_field(json, "best"),
        .has_roster = flag_field(json, "has_roster"),
        .penalises = !cJSON_IsFalse(fields_get(json, "has_late_penalty")),
        .is_from_1_0 = !fields_get(json, "has_roster"),
    };
    cohort->grader = string_field(cohort, json, "grader_version");
    cohort->compiler = string_field(cohort, json, "compiler");
    cohort->selection_doubt = string_field(cohort, json, "exercises_in_doubt");
    if (count_field(json, "format") != COHORT_FORMAT || !cJSON_IsArray(students) ||
        cohort->shard < 1 || cohort->shard > cohort->shard_count ||
        !units_parse_whole(json_string(json, "seed", ""), &cohort->seed) ||
        !read_selection(fields_get(json, "exercises"), catalog, cohort))
        return false;
    bool ok = true;
    cJSON_ArrayForEach(item, fields_get(json, "strays"))
        cohort_add_stray(cohort, kept(cohort, cJSON_GetStringValue(item)));
    cJSON_ArrayForEach(item, fields_get(json, "questions")) {
        cohort->questions =
            memory_grow(cohort->questions, cohort->question_count, sizeof *cohort->questions);
        ok &= read_question(cohort, item, &cohort->questions[cohort->question_count++]);
    }
    cJSON_ArrayForEach(item, students)
        ok &= read_student(cohort, item, cohort_add(cohort, cohort_new_student(cohort)));
    cohort_name_students(cohort);
    return ok;
}
