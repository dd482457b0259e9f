/* Reads the course file strictly. */
#include "grader/class/batch/syllabus.h"

#include "grader/base/memory.h"
#include "grader/class/handin/names.h"
#include "grader/class/roster/timestamp.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    FILE_LIMIT_BYTES = 4 << 20,
    WEIGHT_LIMIT = 1000,
    TOTAL_LIMIT = WEIGHT_LIMIT * COHORT_FULL_MARKS * EXERCISE_NUMBER_LIMIT,
};

/* The first error sticks, so reading simply goes on after one. */
struct reader {
    const struct catalog *catalog;
    struct syllabus *syllabus;
    struct error *error;
};

static const cJSON *field(const cJSON *object, const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

/* known is a list such as "student, due". */
static void expect_fields(const struct reader *reader, const cJSON *object, const char *what,
                          const char *known)
{
    if (!cJSON_IsObject(object)) {
        error_set(reader->error, "%s must be an object with the fields %s", what, known);
        return;
    }
    char *list = text_format(" %s,", known);
    for (const cJSON *item = object->child; item; item = item->next) {
        char *name = text_format(" %s,", item->string);
        if (!strstr(list, name))
            error_set(reader->error, "%s has no field \"%s\"; it knows %s", what, item->string,
                      known);
        if (field(object, item->string) != item)
            error_set(reader->error, "%s gives \"%s\" twice", what, item->string);
        free(name);
    }
    free(list);
}

static double read_number(const struct reader *reader, const cJSON *object, const char *name,
                          double most)
{
    double value = json_number(object, name, NAN);
    if (!(value >= 0 && value <= most))
        error_set(reader->error, "\"%s\" must be a number from 0 to %.0f", name, most);
    return value;
}

static int64_t read_timestamp(const struct reader *reader, const cJSON *object, const char *name)
{
    int64_t time_s = timestamp_parse(json_string(object, name, ""));
    if (time_s == 0)
        error_set(reader->error,
                  "\"%s\" must be a time such as \"2026-03-01 17:00\", on the platform's own clock "
                  "and with no time zone, not \"%s\"",
                  name, json_string(object, name, ""));
    return time_s;
}

/* A string, a whole number or a list of those, as text. The caller frees it. */
static char *read_words(const cJSON *json)
{
    if (cJSON_IsNumber(json))
        return text_format("%.17g", json->valuedouble);
    struct text words = {0};
    text_add(&words, "%s", cJSON_IsString(json) ? json->valuestring : "");
    for (const cJSON *item = cJSON_IsArray(json) ? json->child : NULL; item; item = item->next) {
        char *word = read_words(item);
        text_add(&words, "%s%s", words.length ? "," : "", word);
        free(word);
    }
    return text_take(&words);
}

static void read_override(const struct reader *reader, const cJSON *json, struct ruling *ruling)
{
    if (field(json, "exercise")) {
        char *name = read_words(field(json, "exercise"));
        ruling->exercise = catalog_find(reader->catalog, name, reader->error);
        free(name);
    }
    ruling->score =
        read_number(reader, json, "score", ruling->exercise ? COHORT_FULL_MARKS : TOTAL_LIMIT);
    if (!ruling->reason[strspn(ruling->reason, " ")])
        error_set(reader->error, "the override for \"%s\" needs a \"reason\"", ruling->student);
}

static void read_rulings(const struct reader *reader, const cJSON *root, enum ruling_kind kind)
{
    static const struct {
        const char *list, *what, *fields, *time_field;
    } kinds[] = {
        [RULING_EXTENSION] = {"extensions", "an extension", "student, due, reason", "due"},
        [RULING_SUBMITTED] = {"submitted", "a submission time", "student, at", "at"},
        [RULING_OVERRIDE] = {"overrides", "an override", "student, exercise, score, reason", NULL},
    };
    struct syllabus *syllabus = reader->syllabus;
    const cJSON *list = field(root, kinds[kind].list);
    if (list && !cJSON_IsArray(list))
        error_set(reader->error, "\"%s\" must be a list", kinds[kind].list);
    for (const cJSON *json = list ? list->child : NULL; json; json = json->next) {
        expect_fields(reader, json, kinds[kind].what, kinds[kind].fields);
        syllabus->rulings =
            memory_grow(syllabus->rulings, syllabus->ruling_count, sizeof(struct ruling));
        struct ruling *ruling = &syllabus->rulings[syllabus->ruling_count++];
        ruling->kind = kind;
        ruling->student = read_words(field(json, "student"));
        ruling->reason = names_for_people(json_string(json, "reason", ""));
        if (!*ruling->student)
            error_set(reader->error, "%s needs a \"student\"", kinds[kind].what);
        if (kind == RULING_OVERRIDE)
            read_override(reader, json, ruling);
        else
            ruling->time_s = read_timestamp(reader, json, kinds[kind].time_field);
    }
}

static void read_weights(const struct reader *reader, const cJSON *weights)
{
    if (!cJSON_IsObject(weights)) {
        error_set(reader->error, "\"weights\" must be an object such as {\"1-10\": 1, \"24\": 5}");
        return;
    }
    for (const cJSON *item = weights->child; item; item = item->next) {
        struct selection selection;
        selection_parse(item->string, reader->catalog, &selection, reader->error);
        for (size_t i = 0; i < selection.count; i++) {
            int number = selection.exercises[i]->number;
            if (reader->syllabus->weighted[number])
                error_set(reader->error, "exercise %d has two weights", number);
            reader->syllabus->weighted[number] = true;
            reader->syllabus->weights[number] =
                read_number(reader, weights, item->string, WEIGHT_LIMIT);
        }
    }
}

static void read_penalty(const struct reader *reader, const cJSON *penalty)
{
    struct syllabus *syllabus = reader->syllabus;
    expect_fields(reader, penalty, "\"late_penalty\"", "percent_per_day, most_percent");
    syllabus->percent_per_day = read_number(reader, penalty, "percent_per_day", 100);
    syllabus->most_percent =
        field(penalty, "most_percent") ? read_number(reader, penalty, "most_percent", 100) : 100;
    if (syllabus->due_s == 0)
        error_set(reader->error, "\"late_penalty\" needs a \"due\" date");
}

static void read_syllabus(const struct reader *reader, const cJSON *root)
{
    expect_fields(
        reader, root, "a course file",
        "format, exercises, weights, due, late_penalty, extensions, submitted, overrides");
    if (json_number(root, "format", 0) != SYLLABUS_FORMAT)
        error_set(reader->error, "a course file needs \"format\": %d", SYLLABUS_FORMAT);
    if (field(root, "exercises")) {
        char *list = read_words(field(root, "exercises"));
        selection_parse(list, reader->catalog, &reader->syllabus->selection, reader->error);
        free(list);
    }
    if (field(root, "weights"))
        read_weights(reader, field(root, "weights"));
    if (field(root, "due"))
        reader->syllabus->due_s = read_timestamp(reader, root, "due");
    if (field(root, "late_penalty"))
        read_penalty(reader, field(root, "late_penalty"));
    read_rulings(reader, root, RULING_EXTENSION);
    read_rulings(reader, root, RULING_SUBMITTED);
    read_rulings(reader, root, RULING_OVERRIDE);
}

bool syllabus_load(const char *path, const struct catalog *catalog, struct syllabus *syllabus,
                   struct error *error)
{
    *syllabus = (struct syllabus){.path = path};
    cJSON *root = json_load(path, FILE_LIMIT_BYTES, error);
    if (!root)
        return false;
    struct error problem = {0};
    read_syllabus(&(struct reader){catalog, syllabus, &problem}, root);
    struct text printed = {0};
    json_add_to_text(&printed, root);
    syllabus->digest = digest_of(printed.data, printed.length);
    text_free(&printed);
    cJSON_Delete(root);
    return !problem.message[0] || error_set(error, "%s: %s", path, problem.message);
}

void syllabus_free(struct syllabus *syllabus)
{
    for (size_t i = 0; i < syllabus->ruling_count; i++) {
        free(syllabus->rulings[i].student);
        free(syllabus->rulings[i].slug);
        free(syllabus->rulings[i].reason);
    }
    free(syllabus->rulings);
    *syllabus = (struct syllabus){0};
}
