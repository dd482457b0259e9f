#include "grader/base/json.h"

#include "grader/base/file.h"

#include <errno.h>

cJSON *json_parse(const struct text *text, const char *name, struct error *error)
{
    const char *start = text_string(text), *end = start;
    errno = 0; /* the parser has no other way to tell a failed allocation from bad text */
    cJSON *json = cJSON_ParseWithOpts(start, &end, true);
    if (json && end == start + text->length)
        return json;
    if (!json && errno == ENOMEM) {
        error_set(error, "ran out of memory while reading %s", name);
        return NULL;
    }
    cJSON_Delete(json);
    size_t line = 1;
    for (const char *at = start; at < end; at++)
        line += *at == '\n';
    error_set(error, "%s is not valid JSON: it goes wrong on line %zu", name, line);
    return NULL;
}

cJSON *json_load(const char *path, size_t limit, struct error *error)
{
    SCOPED_TEXT text = {0};
    return file_read(path, limit, &text, error) ? json_parse(&text, path, error) : NULL;
}

void json_add_to_text(struct text *text, const cJSON *json)
{
    SCOPED_STRING printed = cJSON_Print(json);
    if (!printed)
        memory_exhausted();
    text_add(text, "%s\n", printed);
}

bool json_save(const char *path, const cJSON *json, struct error *error)
{
    SCOPED_TEXT text = {0};
    json_add_to_text(&text, json);
    return file_write(path, text.data, text.length, error);
}

cJSON *json_field(const cJSON *object, const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

bool json_flag(const cJSON *object, const char *name)
{
    return cJSON_IsTrue(json_field(object, name));
}

const char *json_string(const cJSON *object, const char *name, const char *fallback)
{
    const cJSON *field = json_field(object, name);
    return cJSON_IsString(field) ? field->valuestring : fallback;
}

double json_number(const cJSON *object, const char *name, double fallback)
{
    const cJSON *field = json_field(object, name);
    return cJSON_IsNumber(field) ? field->valuedouble : fallback;
}

void json_release(cJSON *const *json)
{
    cJSON_Delete(*json);
}
