/* Reads the course file strictly. */
#include "grader/class/policy/syllabus.h"

#include "grader/base/json.h"
#include "grader/base/memory.h"
#include "grader/class/handin/names.h"
#include "grader/class/policy/fields.h"

#include <stdlib.h>
#include <string.h>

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

static bool read_exercise(const struct reader *reader, const cJSON *json,
                          const struct exercise **exercise)
{
    char *name = fields_words(fields_get(json, "exercise"));
    *exercise = catalog_find(reader->catalog, name, reader->error);
    free(name);
    return *exercise != NULL;
}

static struct ruling *read_ruling(const struct reader *reader, const cJSON *json,
                                  enum ruling_kind kind, const char *what, const char *known)
{
    struct syllabus *syllabus = reader->syllabus;
    if (!fields_expect(json, what, known, reader->error))
        return NULL;
    syllabus->rulings =
        memory_grow(syllabus->rulings, syllabus->ruling_count, sizeof(struct ruling));
    struct ruling *ruling = &syllabus->rulings[syllabus->ruling_count++];
    ruling->kind = kind;
    ruling->student = fields_words(fields_get(json, "student"));
    ruling->reason = names_for_people(json_string(json, "reason", ""));
    return *ruling->student || error_set(reader->error, "%s needs a \"student\"", what) ? ruling
                                                                                        : NULL;
}

static bool read_extension(const struct reader *reader, const cJSON *json)
{
    struct ruling *ruling =
        read_ruling(reader, json, RULING_EXTENSION, "an extension", "student, due, reason");
    return ruling && fields_time(json, "due", &ruling->time_s, reader->error);
}

static bool read_submitted(const struct reader *reader, const cJSON *json)
{
    struct ruling *ruling =
        read_ruling(reader, json, RULING_SUBMITTED, "a submission time", "student, at");
    return ruling && fields_time(json, "at", &ruling->time_s, reader->error);
}

static bool read_override(const struct reader *reader, const cJSON *json)
{
    struct ruling *ruling = read_ruling(reader, json, RULING_OVERRIDE, "an override",
                                        "student, exercise, score, reason");
    if (!ruling ||
        (fields_get(json, "exercise") && !read_exercise(reader, json, &ruling->exercise)))
        return false;
    if (!ruling->reason[strspn(ruling->reason, " ")])
        return error_set(reader->error, "the override for \"%s\" needs a \"reason\"",
                         ruling->student);
    return fields_number(json, "score", ruling->exercise ? SYLLABUS_FULL_MARKS : TOTAL_LIMIT,
                         &ruling->score, reader->error);
}

static bool read_check(const struct reader *reader, const cJSON *json)
{
    struct syllabus *syllabus = reader->syllabus;
    const char *id = json_string(json, "check", "");
    const struct exercise *exercise;
    bool waived = false;
    double points = 0;
    if (!fields_expect(json, "a check", "exercise, check, points, waived", reader->error) ||
        !read_exercise(reader, json, &exercise) ||
        !fields_flag(json, "waived", &waived, reader->error))
        return false;
    if (!*id || waived == (fields_get(json, "points") != NULL))
        return error_set(reader->error, "a check needs its id under \"check\", and either "
                                        "\"points\" or \"waived\": true");
    if (!waived && !fields_number(json, "points", WEIGHT_LIMIT, &points, reader->error))
        return false;
    for (size_t i = 0; i < syllabus->check_count; i++)
        if (syllabus->checks[i].exercise == exercise->number &&
            strcmp(syllabus->checks[i].check, id) == 0)
            return error_set(reader->error, "the check \"%s\" of exercise %d is given twice", id,
                             exercise->number);
    syllabus->checks =
        memory_grow(syllabus->checks, syllabus->check_count, sizeof *syllabus->checks);
    syllabus->checks[syllabus->check_count++] = (struct check_points){
        .exercise = exercise->number, .check = names_for_people(id), .points = points};
    return true;
}

static bool read_section(const struct reader *reader, const cJSON *json)
{
    struct syllabus *syllabus = reader->syllabus;
    if (!fields_expect(json, "a section", "section, due", reader->error))
        return false;
    syllabus->sections =
        memory_grow(syllabus->sections, syllabus->section_count, sizeof *syllabus->sections);
    struct section_deadline *deadline = &syllabus->sections[syllabus->section_count++];
    deadline->section = fields_words(fields_get(json, "section"));
    for (const struct section_deadline *other = syllabus->sections; other < deadline; other++)
        if (strcasecmp(other->section, deadline->section) == 0)
            return error_set(reader->error, "section \"%s\" is given twice", deadline->section);
    return (*deadline->section || error_set(reader->error, "a section needs a \"section\"")) &&
           fields_time(json, "due", &deadline->due_s, reader->error);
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
    };
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const cJSON *list = fields_get(root, lists[i].name);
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
            !fields_number(weights, item->string, WEIGHT_LIMIT, &weight, reader->error))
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
    if (!fields_expect(json, "\"late_penalty\"",
                       "percent_per_day, most_percent, flat_percent, grace_minutes", reader->error))
        return false;
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (fields_get(json, numbers[i].name) &&
            !fields_number(json, numbers[i].name, numbers[i].most, numbers[i].value, reader->error))
            return false;
    if (!fields_get(json, "percent_per_day"))
        return fields_get(json, "flat_percent") ||
               error_set(reader->error,
                         "\"late_penalty\" needs \"percent_per_day\" or \"flat_percent\"");
    return syllabus->due_s != 0 || syllabus->section_count > 0 ||
           error_set(reader->error, "\"late_penalty\" needs a \"due\" date");
}

static bool read_counting(const struct reader *reader, const cJSON *root)
{
    struct syllabus *syllabus = reader->syllabus;
    double best = json_number(root, "best", 0);
    if (fields_get(root, "best") &&
        !(best >= 1 && best <= EXERCISE_NUMBER_LIMIT && best == (int)best))
        return error_set(reader->error, "\"best\" must be a whole number of exercises, from 1");
    syllabus->best = (size_t)best;
    char *list = fields_words(fields_get(root, "exercises"));
    bool ok = !fields_get(root, "exercises") ||
              selection_parse(list, reader->catalog, &syllabus->selection, reader->error);
    free(list);
    return ok && read_weights(reader, fields_get(root, "weights")) &&
           fields_flag(root, "beyond_starter", &syllabus->beyond_starter, reader->error) &&
           fields_flag(root, "zero_if_absent", &syllabus->zero_if_absent, reader->error);
}

static bool read_syllabus(const struct reader *reader, const cJSON *root)
{
    if (!fields_expect(root, "a course file",
                       "format, exercises, weights, best, checks, beyond_starter, zero_if_absent, "
                       "due, sections, late_penalty, extensions, submitted, overrides",
                       reader->error))
        return false;
    if (json_number(root, "format", 0) != SYLLABUS_FORMAT)
        return error_set(reader->error, "a course file needs \"format\": %d", SYLLABUS_FORMAT);
    const cJSON *penalty = fields_get(root, "late_penalty");
    return read_counting(reader, root) && read_lists(reader, root) &&
           (!fields_get(root, "due") ||
            fields_time(root, "due", &reader->syllabus->due_s, reader->error)) &&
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

void syllabus_free(struct syllabus *syllabus)
{
    for (size_t i = 0; i < syllabus->ruling_count; i++) {
        free(syllabus->rulings[i].student);
        free(syllabus->rulings[i].reason);
    }
    for (size_t i = 0; i < syllabus->check_count; i++)
        free(syllabus->checks[i].check);
    for (size_t i = 0; i < syllabus->section_count; i++)
        free(syllabus->sections[i].section);
    free(syllabus->rulings);
    free(syllabus->checks);
    free(syllabus->sections);
    *syllabus = (struct syllabus){0};
}

double syllabus_weight(const struct syllabus *syllabus, int exercise)
{
    return syllabus->weighted[exercise] ? syllabus->weights[exercise] : 1;
}

bool syllabus_penalises(const struct syllabus *syllabus)
{
    return syllabus->penalty.percent_per_day > 0 || syllabus->penalty.flat_percent > 0;
}
