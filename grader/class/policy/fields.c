#include "grader/class/policy/fields.h"

#include "grader/class/sheet/timestamp.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const cJSON *fields_get(const cJSON *object, const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

bool fields_expect(const cJSON *object, const char *what, const char *known, struct error *error)
{
    if (!cJSON_IsObject(object))
        return error_set(error, "%s must be an object with the fields %s", what, known);
    char *list = text_format(" %s,", known);
    bool ok = true;
    for (const cJSON *item = object->child; ok && item; item = item->next) {
        char *name = text_format(" %s,", item->string);
        if (!strstr(list, name))
            ok = error_set(error, "%s has no field \"%s\"; it knows %s", what, item->string, known);
        else if (fields_get(object, item->string) != item)
            ok = error_set(error, "%s gives \"%s\" twice", what, item->string);
        free(name);
    }
    free(list);
    return ok;
}

bool fields_number(const cJSON *object, const char *name, double most, double *value,
                   struct error *error)
{
    *value = json_number(object, name, NAN);
    return (*value >= 0 && *value <= most) ||
           error_set(error, "\"%s\" must be a number from 0 to %.0f", name, most);
}

bool fields_time(const cJSON *object, const char *name, int64_t *time_s, struct error *error)
{
    *time_s = timestamp_parse(json_string(object, name, ""));
    return *time_s != 0 ||
           error_set(error,
                     "\"%s\" must be a time such as \"2026-03-01 17:00\", on the platform's own "
                     "clock and with no time zone, not \"%s\"",
                     name, json_string(object, name, ""));
}

bool fields_flag(const cJSON *object, const char *name, bool *value, struct error *error)
{
    const cJSON *json = fields_get(object, name);
    *value = cJSON_IsTrue(json);
    return !json || cJSON_IsBool(json) || error_set(error, "\"%s\" must be true or false", name);
}

char *fields_words(const cJSON *json)
{
    if (cJSON_IsNumber(json))
        return text_format("%.17g", json->valuedouble);
    struct text words = {0};
    text_add(&words, "%s", cJSON_IsString(json) ? json->valuestring : "");
    for (const cJSON *item = cJSON_IsArray(json) ? json->child : NULL; item; item = item->next) {
        char *word = fields_words(item);
        text_add(&words, "%s%s", words.length ? "," : "", word);
        free(word);
    }
    return text_take(&words);
}
