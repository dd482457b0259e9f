#include "grader/class/sheet/schema.h"

void *schema_clear(const struct field *field, void *structure)
{
    for (; field->name; field++) {
        void *at = (char *)structure + field->offset;
        if (field->kind == FIELD_STRING)
            *(const char **)at = "";
        else if (field->kind == FIELD_NUMBER)
            *(double *)at = NAN;
    }
    return structure;
}

static const char *text_of(const cJSON *json)
{
    struct text text = {0};
    if (cJSON_IsNumber(json))
        text_add(&text, "%.17g", json->valuedouble);
    else if (cJSON_IsString(json))
        text_add_clean(&text, json->valuestring, strlen(json->valuestring));
    for (const cJSON *item = cJSON_IsArray(json) ? json->child : NULL; item; item = item->next)
        text_add(&text, "%s%s", text.length ? "," : "", text_of(item));
    return keep_text(&text);
}

static bool read_list(const cJSON *json, const struct field *field, struct list *list,
                      struct error *error)
{
    bool ok = cJSON_IsArray(json);
    for (const cJSON *item = json->child; ok && item; item = item->next) {
        void *own = list_add(list, field->fields ? keep_new(1, field->size) : text_of(item));
        if (field->fields)
            ok = schema_read(item, keepf("each of \"%s\"", field->name), field->fields, own, error);
        else
            ok = cJSON_IsString(item) && (!field->pattern || words_fit(field->pattern, own));
    }
    return ok;
}

static bool read_value(const cJSON *json, const struct field *field, void *at, struct error *error)
{
    const char *text =
        field->kind == FIELD_OBJECT || field->kind == FIELD_LIST ? "" : text_of(json);
    double number = cJSON_GetNumberValue(json);
    bool is_in_range = number >= 0 && number <= field->most;
    switch (field->kind) {
    case FIELD_STRING:
        *(const char **)at = text;
        return (*text || cJSON_IsString(json)) &&
               words_fit(field->pattern ? field->pattern : ".*", text);
    case FIELD_NUMBER:
        *(double *)at = number;
        return field->most == 0 || is_in_range;
    case FIELD_COUNT:
        *(int *)at = is_in_range ? (int)number : -1;
        return is_in_range && *(int *)at == number;
    case FIELD_FLAG:
        *(bool *)at = cJSON_IsTrue(json);
        return cJSON_IsBool(json);
    case FIELD_SEED:
        return units_parse_whole(text, at);
    case FIELD_TIME:
        *(int64_t *)at = timestamp_parse(text);
        return *(int64_t *)at != 0 || (!*text && cJSON_IsString(json) && !field->is_required);
    case FIELD_NAME:
        while (field->names[*(int *)at] && strcmp(field->names[*(int *)at], text) != 0)
            ++*(int *)at;
        return field->names[*(int *)at] != NULL;
    case FIELD_OBJECT:
        return schema_read(json, keepf("\"%s\"", field->name), field->fields, at, error);
    default:
        return field->kind == FIELD_OTHER || read_list(json, field, at, error);
    }
}

static const char *form_of(const struct field *field)
{
    if (field->most > 0)
        return keepf("a %snumber from 0 to %.0f", field->kind == FIELD_COUNT ? "whole " : "",
                     field->most);
    if (field->kind == FIELD_TIME)
        return "a time such as \"2026-03-01 17:00\", with no offset (\"time_zone\" names the zone)";
    return field->kind == FIELD_FLAG   ? "true or false"
           : field->kind == FIELD_LIST ? "a list"
                                       : "fitting text";
}

bool schema_read(const cJSON *json, const char *what, const struct field *fields, void *structure,
                 struct error *error)
{
    struct list used = {0};
    const char *known = "", *lacking = NULL;
    schema_clear(fields, structure);
    for (const struct field *field = fields; field->name; field++) {
        const cJSON *value = cJSON_GetObjectItemCaseSensitive(json, field->name);
        if (value && !read_value(value, field, (char *)structure + field->offset, error))
            return error_set(error, "\"%s\" must be %s, not \"%.99s\"", field->name, form_of(field),
                             text_of(value));
        lacking = field->is_required && !value ? field->name : lacking;
        known = keep_join(known, ", ", field->name);
        list_add_all(&used, list_of(value));
    }
    if (!cJSON_IsObject(json))
        return error_set(error, "%s must be an object with the fields %s", what, known);
    for (const cJSON *item = json->child; item; item = item->next)
        if (!list_has(used, item))
            return error_set(error, "\"%s\" is given twice or is unknown; %s has %s", item->string,
                             what, known);
    return !lacking || error_set(error, "%s needs \"%s\"", what, lacking);
}

static cJSON *json_of(const struct field *field, const void *at)
{
    switch (field->kind) {
    case FIELD_STRING:
        return cJSON_CreateString(*(const char *const *)at);
    case FIELD_NUMBER: /* cJSON prints NAN as null */
        return cJSON_CreateNumber(*(const double *)at);
    case FIELD_COUNT:
        return cJSON_CreateNumber(*(const int *)at);
    case FIELD_FLAG:
        return cJSON_CreateBool(*(const bool *)at);
    case FIELD_SEED:
        return cJSON_CreateString(keepf("%" PRIu64, *(const uint64_t *)at));
    case FIELD_TIME:
        return cJSON_CreateString(timestamp_text(*(const int64_t *)at));
    case FIELD_NAME:
        return cJSON_CreateString(field->names[*(const int *)at]);
    case FIELD_OBJECT:
        return schema_write(field->fields, at);
    default:
        break;
    }
    cJSON *array = cJSON_CreateArray();
    FOR_EACH(const void, item, *(const struct list *)at)
        cJSON_AddItemToArray(array, field->fields ? schema_write(field->fields, item)
                                                  : cJSON_CreateString(item));
    return array;
}

cJSON *schema_write(const struct field *field, const void *structure)
{
    cJSON *json = cJSON_CreateObject();
    for (; field->name; field++)
        if (field->kind != FIELD_OTHER)
            cJSON_AddItemToObjectCS(json, field->name,
                                    json_of(field, (const char *)structure + field->offset));
    return json;
}
