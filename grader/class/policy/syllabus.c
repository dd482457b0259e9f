/* Reads the course file strictly. */
#include "grader/class/policy/syllabus.h"

#include <math.h>

enum {
    FILE_LIMIT_BYTES = 4 << 20,
    WEIGHT_LIMIT = 1000,
    TOTAL_LIMIT = WEIGHT_LIMIT * SYLLABUS_FULL_MARKS * EXERCISE_NUMBER_LIMIT,
    GRACE_LIMIT_MINUTES = 30 * 24 * 60,
};

struct reader {
    const struct catalog *catalog;
    struct syllabus *syllabus;
    struct error *error;
};

static const cJSON *field(const cJSON *object, const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

/* Fails unless this is an object whose fields are among known ("student, due"), each once. */
static bool expect_fields(const cJSON *object, const char *what, const char *known,
                          struct error *error)
{
    if (!cJSON_IsObject(object))
        return error_set(error, "%s must be an object with the fields %s", what, known);
    const char *list = keep_format(" %s,", known);
    for (const cJSON *item = object->child; item; item = item->next) {
        if (!strstr(list, keep_format(" %s,", item->string)))
            return error_set(error, "%s has no field \"%s\"; it knows %s", what, item->string,
                             known);
        if (field(object, item->string) != item)
            return error_set(error, "%s gives \"%s\" twice", what, item->string);
    }
    return true;
}

static bool field_number(const cJSON *object, const char *name, double most, double *value,
                         struct error *error)
{
    *value = json_number(object, name, NAN);
    return (*value >= 0 && *value <= most) ||
           error_set(error, "\"%s\" must be a number from 0 to %.0f", name, most);
}

static bool field_time(const cJSON *object, const char *name, int64_t *time_s, struct error *error)
{
    *time_s = timestamp_parse(json_string(object, name, ""));
    return *time_s != 0 ||
           error_set(error,
                     "\"%s\" must be a time such as \"2026-03-01 17:00\", on the course's own "
                     "clock and with no offset (\"time_zone\" names the zone), not \"%s\"",
                     name, json_string(object, name, ""));
}

static bool field_flag(const cJSON *object, const char *name, bool *value, struct error *error)
{
    const cJSON *json = field(object, name);
    *value = cJSON_IsTrue(json);
    return !json || cJSON_IsBool(json) || error_set(error, "\"%s\" must be true or false", name);
}

/* A string, a whole number or a list of those, as text. */
static const char *field_words(const cJSON *json)
{
    if (cJSON_IsNumber(json))
        return keep_format("%.17g", json->valuedouble);
    const char *words = cJSON_IsString(json) ? words_tidy(words_shown(json->valuestring)) : "";
    for (const cJSON *item = cJSON_IsArray(json) ? json->child : NULL; item; item = item->next)
        words = keep_join(words, ",", field_words(item));
    return words;
}

static bool read_exercise(const struct reader *reader, const cJSON *json,
                          const struct exercise **exercise)
{
    *exercise = catalog_find(reader->catalog, field_words(field(json, "exercise")), reader->error);
    return *exercise != NULL;
}

static struct ruling *read_ruling(const struct reader *reader, const cJSON *json,
                                  enum ruling_kind kind, const char *what, const char *known)
{
    if (!expect_fields(json, what, known, reader->error))
        return NULL;
    struct ruling *ruling = keep_new(1, sizeof *ruling);
    list_add(&reader->syllabus->rulings, ruling);
    ruling->kind = kind;
    ruling->student = field_words(field(json, "student"));
    ruling->reason = field_words(field(json, "reason"));
    if (*ruling->student)
        return ruling;
    error_set(reader->error, "%s needs a \"student\"", what);
    return NULL;
}

static bool read_extension(const struct reader *reader, const cJSON *json)
{
    struct ruling *ruling =
        read_ruling(reader, json, RULING_EXTENSION, "an extension", "student, due, reason");
    return ruling && field_time(json, "due", &ruling->time_s, reader->error);
}

static bool read_submitted(const struct reader *reader, const cJSON *json)
{
    struct ruling *ruling =
        read_ruling(reader, json, RULING_SUBMITTED, "a submission time", "student, at");
    return ruling && field_time(json, "at", &ruling->time_s, reader->error);
}

static bool read_override(const struct reader *reader, const cJSON *json)
{
    struct ruling *ruling = read_ruling(reader, json, RULING_OVERRIDE, "an override",
                                        "student, exercise, score, reason");
    if (!ruling || (field(json, "exercise") && !read_exercise(reader, json, &ruling->exercise)))
        return false;
    if (!*ruling->reason)
        return error_set(reader->error, "the override for \"%s\" needs a \"reason\"",
                         ruling->student);
    return field_number(json, "score", ruling->exercise ? SYLLABUS_FULL_MARKS : TOTAL_LIMIT,
                        &ruling->score, reader->error);
}

static bool read_check(const struct reader *reader, const cJSON *json)
{
    struct syllabus *syllabus = reader->syllabus;
    const char *id = json_string(json, "check", "");
    const struct exercise *exercise;
    bool waived = false;
    double points = 0;
    if (!expect_fields(json, "a check", "exercise, check, points, waived", reader->error) ||
        !read_exercise(reader, json, &exercise) ||
        !field_flag(json, "waived", &waived, reader->error))
        return false;
    if (!*id || waived == (field(json, "points") != NULL))
        return error_set(reader->error, "a check needs its id under \"check\", and either "
                                        "\"points\" or \"waived\": true");
    if (!waived && !field_number(json, "points", WEIGHT_LIMIT, &points, reader->error))
        return false;
    FOR_EACH(const struct check_points, other, syllabus->checks)
        if (other->exercise == exercise->number && strcmp(other->check, id) == 0)
            return error_set(reader->error, "the check \"%s\" of exercise %d is given twice", id,
                             exercise->number);
    struct check_points *check = keep_new(1, sizeof *check);
    *check = (struct check_points){exercise->number, words_shown(id), points};
    list_add(&syllabus->checks, check);
    return true;
}

static bool read_section(const struct reader *reader, const cJSON *json)
{
    if (!expect_fields(json, "a section", "section, due", reader->error))
        return false;
    struct section_deadline *deadline = keep_new(1, sizeof *deadline);
    deadline->section = field_words(field(json, "section"));
    FOR_EACH(const struct section_deadline, other, reader->syllabus->sections)
        if (strcasecmp(other->section, deadline->section) == 0)
            return error_set(reader->error, "section \"%s\" is given twice", deadline->section);
    list_add(&reader->syllabus->sections, deadline);
    return (*deadline->section || error_set(reader->error, "a section needs a \"section\"")) &&
           field_time(json, "due", &deadline->due_s, reader->error);
}

static bool read_status(const struct reader *reader, const cJSON *json)
{
    list_add(&reader->syllabus->submitted_statuses, words_exact(field_words(json)));
    return cJSON_IsString(json) || error_set(reader->error, "a status must be a string");
}

static bool read_lists(const struct reader *reader, const cJSON *root)
{
    static const struct {
        const char *name;
        bool (*read)(const struct reader *reader, const cJSON *json);
    } lists[] = {
        {.name = "checks", .read = read_check},
        {.name = "sections", .read = read_section},
        {.name = "extensions", .read = read_extension},
        {.name = "submitted", .read = read_submitted},
        {.name = "overrides", .read = read_override},
        {.name = "submitted_statuses", .read = read_status},
    };
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const cJSON *list = field(root, lists[i].name);
        if (list && !cJSON_IsArray(list))
            return error_set(reader->error, "\"%s\" must be a list", lists[i].name);
        for (const cJSON *json = list ? list->child : NULL; json; json = json->next)
            if (!lists[i].read(reader, json))
                return false;
    }
    return true;
}

static bool read_weights(const struct reader *reader, const cJSON *weights)
{
    struct syllabus *syllabus = reader->syllabus;
    if (weights && !cJSON_IsObject(weights))
        return error_set(reader->error,
                         "\"weights\" must be an object such as {\"1-10\": 1, \"24\": 5}");
    for (const cJSON *item = weights ? weights->child : NULL; item; item = item->next) {
        struct selection selection;
        double weight;
        if (!selection_parse(item->string, reader->catalog, &selection, reader->error) ||
            !field_number(weights, item->string, WEIGHT_LIMIT, &weight, reader->error))
            return false;
        for (size_t i = 0; i < selection.count; i++) {
            int number = selection.exercises[i]->number;
            if (syllabus->weighted[number])
                return error_set(reader->error, "exercise %d has two weights", number);
            syllabus->weighted[number] = true;
            syllabus->weights[number] = weight;
        }
    }
    return true;
}

static bool read_penalty(const struct reader *reader, const cJSON *json)
{
    struct syllabus *syllabus = reader->syllabus;
    struct late_penalty *penalty = &syllabus->penalty;
    const struct {
        const char *name;
        double most, *value;
    } numbers[] = {
        {.name = "percent_per_day", .most = 100, .value = &penalty->percent_per_day},
        {.name = "most_percent", .most = 100, .value = &penalty->most_percent},
        {.name = "flat_percent", .most = 100, .value = &penalty->flat_percent},
        {.name = "grace_minutes", .most = GRACE_LIMIT_MINUTES, .value = &penalty->grace_minutes},
    };
    penalty->most_percent = 100;
    if (!expect_fields(json, "\"late_penalty\"",
                       "percent_per_day, most_percent, flat_percent, grace_minutes", reader->error))
        return false;
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (field(json, numbers[i].name) &&
            !field_number(json, numbers[i].name, numbers[i].most, numbers[i].value, reader->error))
            return false;
    if (!field(json, "percent_per_day"))
        return field(json, "flat_percent") ||
               error_set(reader->error,
                         "\"late_penalty\" needs \"percent_per_day\" or \"flat_percent\"");
    return syllabus->due_s != 0 || syllabus->sections.count > 0 ||
           error_set(reader->error, "\"late_penalty\" needs a \"due\" date");
}

static bool read_counting(const struct reader *reader, const cJSON *root)
{
    struct syllabus *syllabus = reader->syllabus;
    double best = json_number(root, "best", 0);
    if (field(root, "best") && !(best >= 1 && best <= EXERCISE_NUMBER_LIMIT && best == (int)best))
        return error_set(reader->error, "\"best\" must be a whole number of exercises, from 1");
    syllabus->best = (size_t)best;
    const cJSON *list = field(root, "exercises");
    return (!list || selection_parse(field_words(list), reader->catalog, &syllabus->selection,
                                     reader->error)) &&
           read_weights(reader, field(root, "weights"));
}

static bool read_settings(const struct reader *reader, const cJSON *root)
{
    struct syllabus *syllabus = reader->syllabus;
    struct error *error = reader->error;
    if (field(root, "assignment"))
        syllabus->assignment = field_words(field(root, "assignment"));
    if (field(root, "time_zone"))
        syllabus->zone_name = field_words(field(root, "time_zone"));
    /* GLib would also take the likes of UTC+1, which it reads as POSIX does: an hour behind. */
    if (syllabus->zone_name && words_fit("@(UTC|[a-z]*/*)", syllabus->zone_name))
        syllabus->zone = g_time_zone_new_identifier(syllabus->zone_name);
    return field_flag(root, "beyond_starter", &syllabus->beyond_starter, error) &&
           field_flag(root, "zero_if_absent", &syllabus->zero_if_absent, error) &&
           field_flag(root, "groups", &syllabus->in_groups, error) &&
           field_flag(root, "groups_span_sections", &syllabus->groups_span_sections, error) &&
           (!field(root, "due") || field_time(root, "due", &syllabus->due_s, error));
}

static bool read_syllabus(const struct reader *reader, const cJSON *root)
{
    if (!expect_fields(
            root, "a course file",
            "format, assignment, packs, exercises, weights, best, checks, beyond_starter, "
            "zero_if_absent, groups, groups_span_sections, due, time_zone, sections, "
            "late_penalty, extensions, submitted, submitted_statuses, overrides",
            reader->error))
        return false;
    if (json_number(root, "format", 0) != SYLLABUS_FORMAT)
        return error_set(reader->error, "a course file needs \"format\": %d", SYLLABUS_FORMAT);
    const cJSON *penalty = field(root, "late_penalty");
    return read_counting(reader, root) && read_lists(reader, root) && read_settings(reader, root) &&
           (!penalty || read_penalty(reader, penalty));
}

bool syllabus_load(const char *path, const struct catalog *catalog, struct syllabus *syllabus,
                   struct error *error)
{
    *syllabus = (struct syllabus){.path = path};
    cJSON *root = json_load(path, FILE_LIMIT_BYTES, error);
    if (!root)
        return false;
    struct error problem = {0};
    bool ok = read_syllabus(&(struct reader){catalog, syllabus, &problem}, root);
    struct text printed = {0};
    json_add_to_text(&printed, root);
    syllabus->digest = digest_of(printed.data, printed.length);
    text_free(&printed);
    cJSON_Delete(root);
    return ok || error_set(error, "%s: %s", path, problem.message);
}

double syllabus_weight(const struct syllabus *syllabus, int exercise)
{
    return syllabus->weighted[exercise] ? syllabus->weights[exercise] : 1;
}

bool syllabus_penalises(const struct syllabus *syllabus)
{
    return syllabus->penalty.percent_per_day > 0 || syllabus->penalty.flat_percent > 0;
}
