/* A cohort as JSON, and back. One table for each structure serves both ways, so that they cannot
 * drift apart. The manual's page on formats describes the fields. cJSON prints NAN as null, which
 * is what a missing score is. */
#include "grader/class/batch/cohort.h"

#include <inttypes.h>
#include <math.h>

enum field_kind {
    FIELD_STRING,
    FIELD_NUMBER,
    FIELD_FLAG,
    FIELD_DIGEST,
    FIELD_COUNT, /* a uint64_t that is small */
    FIELD_SEED,  /* a uint64_t as a string, since cJSON keeps only 15 digits */
};

/* A table ends in one with no name. */
struct field {
    const char *name;
    enum field_kind kind;
    size_t offset;
};

static const struct field cohort_fields[] = {
    {"assignment", FIELD_STRING, offsetof(struct cohort, assignment)},
    {"seed", FIELD_SEED, offsetof(struct cohort, seed)},
    {"ranking_seed", FIELD_SEED, offsetof(struct cohort, ranking_seed)},
    {"grader_version", FIELD_STRING, offsetof(struct cohort, grader)},
    {"grader_sha256", FIELD_DIGEST, offsetof(struct cohort, build)},
    {"compiler", FIELD_STRING, offsetof(struct cohort, compiler)},
    {"class_sha256", FIELD_DIGEST, offsetof(struct cohort, plan)},
    {"shard", FIELD_COUNT, offsetof(struct cohort, shard)},
    {"shard_count", FIELD_COUNT, offsetof(struct cohort, shard_count)},
    {"best", FIELD_COUNT, offsetof(struct cohort, best)},
    {"has_roster", FIELD_FLAG, offsetof(struct cohort, has_roster)},
    {"has_late_penalty", FIELD_FLAG, offsetof(struct cohort, penalises)},
    {"exercises_in_doubt", FIELD_STRING, offsetof(struct cohort, selection_doubt)},
    {0},
};

static const struct field protection_fields[] = {
    {"seccomp", FIELD_FLAG, offsetof(struct sandbox_protections, seccomp)},
    {"landlock", FIELD_FLAG, offsetof(struct sandbox_protections, landlock)},
    {"separate_user", FIELD_FLAG, offsetof(struct sandbox_protections, separate_user)},
    {0},
};

static const struct field student_fields[] = {
    {"student", FIELD_STRING, offsetof(struct student, name)},
    {"id", FIELD_STRING, offsetof(struct student, id)},
    {"folder", FIELD_STRING, offsetof(struct student, slug)},
    {"sent_as", FIELD_STRING, offsetof(struct student, sent_as)},
    {"shared_as", FIELD_STRING, offsetof(struct student, shared_as)},
    {"upload_name", FIELD_STRING, offsetof(struct student, upload_name)},
    {"upload_is_shared", FIELD_FLAG, offsetof(struct student, upload_is_shared)},
    {"group", FIELD_STRING, offsetof(struct student, group)},
    {"section", FIELD_STRING, offsetof(struct student, section)},
    {"on_roster", FIELD_FLAG, offsetof(struct student, on_roster)},
    {"handed_in", FIELD_FLAG, offsetof(struct student, handed_in)},
    {"total", FIELD_NUMBER, offsetof(struct student, total)},
    {"remarks", FIELD_STRING, offsetof(struct student, remarks)},
    {"waits_for", FIELD_STRING, offsetof(struct student, waits_for)},
    {0},
};

static const struct field work_fields[] = {
    {"score", FIELD_NUMBER, offsetof(struct work, score)},
    {"note", FIELD_STRING, offsetof(struct work, note)},
    {"dropped", FIELD_FLAG, offsetof(struct work, dropped)},
    {0},
};

static const struct field source_fields[] = {
    {"earned", FIELD_NUMBER, offsetof(struct work, earned)},
    {"file", FIELD_STRING, offsetof(struct work, file)},
    {"source_sha256", FIELD_DIGEST, offsetof(struct work, source_digest)},
    {"is_starter", FIELD_FLAG, offsetof(struct work, is_starter)},
    {"is_solution", FIELD_FLAG, offsetof(struct work, is_solution)},
    {"adds_nothing", FIELD_FLAG, offsetof(struct work, adds_nothing)},
    {"report_key", FIELD_DIGEST, offsetof(struct work, report_key)},
    {"copy_key", FIELD_STRING, offsetof(struct work, copy_key)},
    {0},
};

static const struct field decided_fields[] = {
    {"override", FIELD_NUMBER, offsetof(struct decided, mark)},
    {"override_reason", FIELD_STRING, offsetof(struct decided, reason)},
    {"adjustment", FIELD_NUMBER, offsetof(struct decided, adjustment)},
    {"excused", FIELD_FLAG, offsetof(struct decided, excused)},
    {"comment", FIELD_STRING, offsetof(struct decided, comment)},
    {0},
};

static const struct field question_fields[] = {
    {"student", FIELD_STRING, offsetof(struct question, student)},
    {"id", FIELD_STRING, offsetof(struct question, id)},
    {"question", FIELD_STRING, offsetof(struct question, text)},
    {"suggestion", FIELD_STRING, offsetof(struct question, suggestion)},
    {0},
};

static const struct field step_fields[] = {
    {"label", FIELD_STRING, offsetof(struct step, label)},
    {"points", FIELD_NUMBER, offsetof(struct step, points)},
    {0},
};

/* Returns json. A string that is NULL is left out. */
static cJSON *write_fields(cJSON *json, const struct field *field, const void *structure)
{
    for (; field->name; field++) {
        const void *at = (const char *)structure + field->offset;
        if (field->kind == FIELD_STRING && *(const char *const *)at)
            cJSON_AddStringToObject(json, field->name, *(const char *const *)at);
        else if (field->kind == FIELD_NUMBER)
            cJSON_AddNumberToObject(json, field->name, *(const double *)at);
        else if (field->kind == FIELD_FLAG)
            cJSON_AddBoolToObject(json, field->name, *(const bool *)at);
        else if (field->kind == FIELD_DIGEST)
            cJSON_AddStringToObject(json, field->name, ((const struct digest *)at)->hex);
        else if (field->kind == FIELD_COUNT)
            cJSON_AddNumberToObject(json, field->name, (double)*(const uint64_t *)at);
        else if (field->kind == FIELD_SEED)
            cJSON_AddStringToObject(json, field->name,
                                    keep_format("%" PRIu64, *(const uint64_t *)at));
    }
    return json;
}

static const cJSON *member(const cJSON *json, const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(json, name);
}

static const char *string_of(const cJSON *json)
{
    const char *value = cJSON_IsString(json) ? json->valuestring : "";
    struct text clean = {0};
    text_add_clean(&clean, value, strlen(value));
    return keep_text(&clean);
}

static int count_of(const cJSON *json)
{
    double value = cJSON_GetNumberValue(json);
    return value >= 0 && value <= ROSTER_CLASS_LIMIT ? (int)value : 0;
}

/* A field that is absent leaves the structure as it is. A digest ends up in a path, so anything
 * else in its place reads as none. */
static void read_fields(const cJSON *json, const struct field *field, void *structure)
{
    for (; field->name; field++) {
        const cJSON *value = member(json, field->name);
        const char *string = string_of(value);
        void *at = (char *)structure + field->offset;
        if (!value)
            continue;
        if (field->kind == FIELD_STRING)
            *(const char **)at = string;
        else if (field->kind == FIELD_NUMBER)
            *(double *)at = cJSON_GetNumberValue(value);
        else if (field->kind == FIELD_FLAG)
            *(bool *)at = cJSON_IsTrue(value);
        else if (field->kind == FIELD_COUNT)
            *(uint64_t *)at = (uint64_t)count_of(value);
        else if (field->kind == FIELD_SEED)
            units_parse_whole(string, at);
        else if (!string[strspn(string, "0123456789abcdef")])
            g_strlcpy(((struct digest *)at)->hex, string, sizeof(struct digest));
    }
}

static cJSON *add_item(cJSON *array)
{
    cJSON *item = cJSON_CreateObject();
    cJSON_AddItemToArray(array, item);
    return item;
}

static void write_questions(cJSON *json, struct list questions)
{
    cJSON *array = cJSON_AddArrayToObject(json, "questions");
    FOR_EACH(const struct question, question, questions) {
        cJSON *item = write_fields(add_item(array), question_fields, question);
        cJSON_AddNumberToObject(item, "exercise", question->exercise);
        cJSON_AddStringToObject(item, "source",
                                decisions_source(question->topic, question->version));
        cJSON *files = cJSON_AddArrayToObject(item, "files");
        FOR_EACH(const struct file_copy, copy, question->files)
            cJSON_AddItemToArray(files, cJSON_CreateString(copy->name));
    }
}

static bool read_questions(const cJSON *json, struct list *questions)
{
    const cJSON *item, *file;
    bool ok = true;
    cJSON_ArrayForEach(item, member(json, "questions")) {
        struct question *question = keep_new(1, sizeof *question);
        question->student = question->id = question->text = question->suggestion = "";
        read_fields(item, question_fields, question);
        question->exercise = count_of(member(item, "exercise"));
        ok &= decisions_read_source(json_string(item, "source", ""), &question->topic,
                                    &question->version);
        cJSON_ArrayForEach(file, member(item, "files")) {
            struct file_copy *copy = keep_new(1, sizeof *copy);
            copy->name = string_of(file);
            ok &= text_starts_with(copy->name, "questions/") && !strstr(copy->name, "/../");
            list_add(&question->files, copy);
        }
        list_add(questions, question);
    }
    return ok;
}

cJSON *student_to_json(const struct cohort *cohort, const struct student *student)
{
    bool is_exact = student->submitted.earliest_s == student->submitted.latest_s;
    cJSON *json = write_fields(cJSON_CreateObject(), student_fields, student);
    cJSON_AddStringToObject(json, "platform", platform_name(student->platform));
    cJSON_AddStringToObject(json, "submitted",
                            timestamp_text(is_exact ? student->submitted.latest_s : 0));
    cJSON_AddStringToObject(json, "late", lateness_name(student->late));
    cJSON_AddBoolToObject(json, "needs_a_look", student->needs_a_look || student_is_held(student));
    write_fields(json, decided_fields, &student->decided);
    write_questions(json, student->questions);
    cJSON *steps = cJSON_AddArrayToObject(json, "steps");
    FOR_EACH(const struct step, step, student->steps)
        write_fields(add_item(steps), step_fields, step);
    cJSON *works = cJSON_AddArrayToObject(json, "exercises");
    for (size_t k = 0; k < cohort->selection.count; k++) {
        const struct work *work = &student->works[k];
        cJSON *item = add_item(works);
        cJSON_AddNumberToObject(item, "exercise", cohort->selection.exercises[k]->number);
        cJSON_AddStringToObject(item, "state", work_state_name(work->state));
        write_fields(write_fields(item, work_fields, work), decided_fields, &work->decided);
        if (work_has_source(work))
            write_fields(item, source_fields, work);
    }
    return json;
}

static bool read_work(const cJSON *json, struct work *work)
{
    read_fields(json, work_fields, work);
    read_fields(json, source_fields, work);
    read_fields(json, decided_fields, &work->decided);
    for (; work->state < WORK_STATE_COUNT; work->state++)
        if (strcmp(json_string(json, "state", ""), work_state_name(work->state)) == 0)
            return true;
    return false;
}

static bool read_student(const cJSON *json, const struct cohort *cohort, struct student *student)
{
    int64_t submitted_s = timestamp_parse(json_string(json, "submitted", ""));
    read_fields(json, student_fields, student);
    read_fields(json, decided_fields, &student->decided);
    student->submitted = (struct time_span){submitted_s, submitted_s};
    student->needs_a_look = cJSON_IsTrue(member(json, "needs_a_look"));
    for (enum platform platform = 0; platform < PLATFORM_COUNT; platform++)
        if (strcmp(json_string(json, "platform", ""), platform_name(platform)) == 0)
            student->platform = platform;
    for (enum lateness late = 0; late < LATENESS_COUNT; late++)
        if (strcmp(json_string(json, "late", ""), lateness_name(late)) == 0)
            student->late = late;
    const cJSON *item;
    cJSON_ArrayForEach(item, member(json, "steps")) {
        struct step *step = keep_new(1, sizeof *step);
        step->label = "";
        read_fields(item, step_fields, step);
        list_add(&student->steps, step);
    }
    bool ok = words_fit("[!./]*([!/])", student->slug) && read_questions(json, &student->questions);
    for (size_t k = 0; k < cohort->selection.count; k++)
        ok &= read_work(cJSON_GetArrayItem(member(json, "exercises"), (int)k), &student->works[k]);
    return ok;
}

cJSON *cohort_settings_to_json(const struct cohort *cohort, int format)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "format", format);
    write_fields(json, cohort_fields, cohort);
    write_fields(cJSON_AddObjectToObject(json, "protections"), protection_fields,
                 &cohort->protections);
    cJSON *exercises = cJSON_AddArrayToObject(json, "exercises");
    for (size_t k = 0; k < cohort->selection.count; k++) {
        cJSON *item = add_item(exercises);
        cJSON_AddNumberToObject(item, "exercise", cohort->selection.exercises[k]->number);
        cJSON_AddNumberToObject(item, "weight", cohort->weights[k]);
        cJSON_AddStringToObject(item, "rules", cohort->rules[k] ? cohort->rules[k] : "");
    }
    cJSON_AddNumberToObject(json, "max_total", cohort_max_total(cohort));
    cJSON *passed_over = cJSON_AddArrayToObject(json, "strays");
    FOR_EACH(const char, sentence, cohort->passed_over)
        cJSON_AddItemToArray(passed_over, cJSON_CreateString(sentence));
    write_questions(json, cohort->questions);
    return json;
}

bool cohort_from_json(const cJSON *json, const struct catalog *catalog, struct cohort *cohort,
                      struct error *error)
{
    struct selection *selection = &cohort->selection;
    const cJSON *item;
    *cohort =
        (struct cohort){.assignment = "", .grader = "", .compiler = "", .selection_doubt = ""};
    read_fields(json, cohort_fields, cohort);
    read_fields(member(json, "protections"), protection_fields, &cohort->protections);
    cJSON_ArrayForEach(item, member(json, "exercises")) {
        int number = count_of(member(item, "exercise"));
        const struct exercise *exercise = catalog_by_number(catalog, number);
        if (!exercise || selection->count == EXERCISE_NUMBER_LIMIT)
            return error_set(error, "has exercise %d, so it needs the --pack that holds it",
                             number);
        cohort->weights[selection->count] = json_number(item, "weight", 1);
        cohort->rules[selection->count] = string_of(member(item, "rules"));
        selection->exercises[selection->count++] = exercise;
    }
    bool ok = count_of(member(json, "format")) == COHORT_STATE_FORMAT && selection->count > 0 &&
              cJSON_IsArray(member(json, "students")) && cohort->shard >= 1 &&
              cohort->shard <= cohort->shard_count && read_questions(json, &cohort->questions);
    cJSON_ArrayForEach(item, member(json, "strays"))
        list_add(&cohort->passed_over, string_of(item));
    cJSON_ArrayForEach(item, member(json, "students")) {
        struct student *student = cohort_new_student(cohort);
        ok = ok && read_student(item, cohort, student);
        list_add(&cohort->students, student);
    }
    cohort_name_students(cohort);
    return ok || error_set(error, "is damaged, or was written by a later version");
}
