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
    struct text text = {0};
    cJSON *json = file_read(path, limit, &text, error) ? json_parse(&text, path, error) : NULL;
    text_free(&text);
    return json;
}

void json_add_to_text(struct text *text, const cJSON *json)
{
    char *printed = cJSON_Print(json);
    if (!printed)
        memory_exhausted();
    text_add(text, "%s\n", printed);
    free(printed);
}

bool json_save(const char *path, const cJSON *json, struct error *error)
{
    struct text text = {0};
    json_add_to_text(&text, json);
    bool ok = file_write(path, text.data, text.length, error);
    text_free(&text);
    return ok;
}

const char *json_string(const cJSON *object, const char *name, const char *fallback)
{
    const cJSON *field = cJSON_GetObjectItemCaseSensitive(object, name);
    return cJSON_IsString(field) ? field->valuestring : fallback;
}

double json_number(const cJSON *object, const char *name, double fallback)
{
    const cJSON *field = cJSON_GetObjectItemCaseSensitive(object, name);
    return cJSON_IsNumber(field) ? field->valuedouble : fallback;
}

void json_release(cJSON *const *json)
{
    cJSON_Delete(*json);
}
