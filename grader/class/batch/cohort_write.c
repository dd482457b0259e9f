/* A cohort as JSON. The manual's page on formats describes the fields. cJSON prints NAN as null,
 * which is what a missing score is. */
#include "grader/class/batch/cohort.h"

#include <inttypes.h>

static void add_questions(cJSON *json, const struct question *questions, size_t count)
{
    cJSON *list = cJSON_AddArrayToObject(json, "questions");
    for (size_t i = 0; i < count; i++) {
        const struct question *question = &questions[i];
        cJSON *item = cJSON_CreateObject();
        cJSON_AddStringToObject(item, "student", question->student);
        cJSON_AddStringToObject(item, "id", question->id);
        cJSON_AddNumberToObject(item, "exercise", question->exercise);
        cJSON_AddStringToObject(item, "question", question->text);
        cJSON_AddStringToObject(item, "source",
                                decisions_source(question->topic, question->version).text);
        cJSON *files = cJSON_AddArrayToObject(item, "files");
        for (size_t k = 0; k < question->file_count; k++)
            cJSON_AddItemToArray(files, cJSON_CreateString(question->files[k].name));
        cJSON_AddItemToArray(list, item);
    }
}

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
        cJSON_AddStringToObject(exercise, "rules", cohort->rules[i] ? cohort->rules[i] : "");
        cJSON_AddItemToArray(exercises, exercise);
    }
    cJSON_AddNumberToObject(json, "best", (double)cohort->best);
    cJSON_AddNumberToObject(json, "max_total", cohort_max_total(cohort));
    cJSON_AddBoolToObject(json, "has_roster", cohort->has_roster);
    cJSON_AddBoolToObject(json, "has_late_penalty", cohort->penalises);
    cJSON_AddStringToObject(json, "exercises_in_doubt", cohort->selection_doubt);
    cJSON *strays = cJSON_AddArrayToObject(json, "strays");
    for (size_t i = 0; i < cohort->stray_count; i++)
        cJSON_AddItemToArray(strays, cJSON_CreateString(cohort->strays[i]));
    add_questions(json, cohort->questions, cohort->question_count);
    return json;
}

static void add_decided(cJSON *json, const struct decided *decided)
{
    cJSON_AddNumberToObject(json, "override", decided->mark);
    cJSON_AddStringToObject(json, "override_reason", decided->reason);
    cJSON_AddNumberToObject(json, "adjustment", decided->adjustment);
    cJSON_AddBoolToObject(json, "excused", decided->excused);
    cJSON_AddStringToObject(json, "comment", decided->comment);
}

static cJSON *work_to_json(int number, const struct work *work)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "exercise", number);
    cJSON_AddStringToObject(json, "state", work_state_name(work->state));
    cJSON_AddNumberToObject(json, "score", work->score);
    cJSON_AddStringToObject(json, "note", work->note);
    cJSON_AddBoolToObject(json, "dropped", work->dropped);
    add_decided(json, &work->decided);
    if (!work_has_source(work))
        return json;
    cJSON_AddNumberToObject(json, "earned", work->earned);
    cJSON_AddStringToObject(json, "file", work->file);
    cJSON_AddStringToObject(json, "source_sha256", work->source.digest.hex);
    cJSON_AddBoolToObject(json, "is_starter", work->is_starter);
    cJSON_AddBoolToObject(json, "is_solution", work->is_solution);
    cJSON_AddStringToObject(json, "report_key", work->report_key.hex);
    if (work->copy_key)
        cJSON_AddStringToObject(json, "copy_key", work->copy_key);
    return json;
}

cJSON *student_to_json(const struct cohort *cohort, const struct student *student)
{
    bool exact = student->submitted.earliest_s == student->submitted.latest_s;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "student", student->name);
    cJSON_AddStringToObject(json, "id", student->id);
    cJSON_AddStringToObject(json, "platform", platform_name(student->platform));
    cJSON_AddStringToObject(json, "folder", student->slug);
    cJSON_AddStringToObject(json, "upload_name", student_upload_name(student).text);
    cJSON_AddStringToObject(json, "group", student->group);
    cJSON_AddStringToObject(json, "section", student->section);
    cJSON_AddBoolToObject(json, "on_roster", student->on_roster);
    cJSON_AddBoolToObject(json, "handed_in", student->handed_in);
    cJSON_AddStringToObject(json, "submitted",
                            timestamp_text(exact ? student->submitted.latest_s : 0).text);
    cJSON_AddStringToObject(json, "late", lateness_name(student->late));
    cJSON_AddNumberToObject(json, "total", student->total);
    cJSON_AddStringToObject(json, "remarks", student->remarks);
    cJSON_AddBoolToObject(json, "needs_a_look", student->needs_a_look || student_is_held(student));
    cJSON_AddStringToObject(json, "waits_for", student->waits_for);
    add_decided(json, &student->decided);
    add_questions(json, student->questions, student->question_count);
    cJSON *steps = cJSON_AddArrayToObject(json, "steps");
    for (size_t i = 0; i < student->step_count; i++) {
        cJSON *step = cJSON_CreateObject();
        cJSON_AddStringToObject(step, "label", student->steps[i].label);
        cJSON_AddNumberToObject(step, "points", student->steps[i].points);
        cJSON_AddItemToArray(steps, step);
    }
    cJSON *works = cJSON_AddArrayToObject(json, "exercises");
    for (size_t i = 0; i < cohort->selection.count; i++)
        cJSON_AddItemToArray(
            works, work_to_json(cohort->selection.exercises[i]->number, &student->works[i]));
    return json;
}
