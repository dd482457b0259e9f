/* The wording and the markup of the pages lie in templates, which are filled from JSON.
 *
 *     {{name}}               a value, from the innermost object that has it
 *     {{&name}}              the same unescaped, for a chart
 *     {{#name}} ... {{/}}    for each item of a list, or once unless it is empty, false or null
 *     {{#name=word}} ... {{/}}   once if the value is that word
 *     {{?name}} ... {{/}}    once if {{#name}} would give anything
 *     {{^name}} ... {{/}}    once if it would give nothing
 *
 * A line break right after a tag that opens or closes a part at the start of a line is dropped. */
#include "grader/class/results/results.h"

struct scope {
    const cJSON *json;
    const struct scope *outer;
};

cJSON *template_set(cJSON *object, const char *const *pairs)
{
    for (; *pairs; pairs += 2)
        cJSON_AddItemToObjectCS(object, pairs[0], cJSON_CreateString(pairs[1]));
    return object;
}

cJSON *template_item(cJSON *object, const char *list)
{
    cJSON *items = cJSON_GetObjectItem(object, list), *item = cJSON_CreateObject();
    cJSON_AddItemToArray(items ? items : cJSON_AddArrayToObject(object, list), item);
    return item;
}

static const char *text_of(const cJSON *value)
{
    double number = cJSON_GetNumberValue(value);
    const char *string = cJSON_GetStringValue(value);
    return string ? string : isnan(number) ? "" : keepf("%.12g", number + 0.0);
}

static void add_wording(const char *at, const char *end, bool is_page, struct text *out)
{
    for (const char *tag; !is_page && (tag = memchr(at, '<', (size_t)(end - at)));
         at = strchr(tag, '>') + 1)
        text_add_bytes(out, at, (size_t)(tag - at));
    text_add_bytes(out, at, (size_t)(end - at));
}

/* Goes as far as the {{/}} that closes this part, and returns what follows. With no out, it only
 * finds that place. */
static const char *fill(const char *at, const struct scope *scope, bool is_page, struct text *out)
{
    for (const char *tag; (tag = strstr(at, "{{"));) {
        if (out)
            add_wording(at, tag, is_page, out);
        char sign = tag[2];
        const char *start = strchr("#?^&/", sign) ? tag + 3 : tag + 2, *end = strstr(tag, "}}");
        bool is_alone = strchr("#?^/", sign) && tag[-1] == '\n' && end[2] == '\n';
        at = end + (is_alone ? 3 : 2);
        if (sign == '/')
            return at;
        const char *name = out ? keep_part(start, strcspn(start, "=}")) : "";
        const char *word = start + strlen(name);
        const cJSON *value = NULL;
        for (const struct scope *own = scope; out && own && !value; own = own->outer)
            value = cJSON_GetObjectItemCaseSensitive(own->json, name);
        const char *text = text_of(value);
        bool holds = *word == '=' ? text_starts_with(word + 1, keepf("%s}", text))
                                  : *text || cJSON_IsTrue(value) || (value && value->child);
        if (strchr("#?^", sign)) {
            bool repeats = sign == '#' && holds && cJSON_IsArray(value);
            for (const cJSON *item = cJSON_GetArrayItem(value, 0); repeats && item;
                 item = item->next)
                fill(at, &(struct scope){item, scope}, is_page, out);
            at = fill(at, &(struct scope){value, scope}, is_page,
                      holds != (sign == '^') && !repeats ? out : NULL);
        } else if (out && is_page && sign != '&') {
            text_add_html(out, text);
        } else if (out) {
            text_add_bytes(out, text, strlen(text));
        }
    }
    add_wording(at, at + strlen(at), is_page, out);
    return at;
}

void template_fill(const char *template, cJSON *data, bool is_page, struct text *out)
{
    /* Each opens with a comment, which is not part of it. */
    fill(strstr(template, "-->\n") + strlen("-->\n"), &(struct scope){data, NULL}, is_page, out);
    cJSON_Delete(data);
}
