#include "grader/commands/analyst/compare/results_file.h"

#include "grader/base/file.h"
#include "grader/base/memory.h"

#include <ctype.h>
#include <iconv.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    FILE_LIMIT_BYTES = 64 << 20,
};

/* Windows PowerShell saves redirected output as UTF-16. */
static bool decode_utf16(struct text *text, const char *path, struct error *error)
{
    if (!text_starts_with(text_string(text), "\xff\xfe") &&
        !text_starts_with(text_string(text), "\xfe\xff"))
        return true;
    size_t in_left = text->length, room = 2 * text->length, out_left = room;
    char *decoded = memory_new(room, 1), *in = text->data, *out = decoded;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    bool ok = (intptr_t)converter != -1;
    if (ok) {
        ok = iconv(converter, &in, &in_left, &out, &out_left) != (size_t)-1;
        iconv_close(converter);
    }
    text_free(text);
    text_add_bytes(text, decoded, room - out_left);
    free(decoded);
    return ok || error_set(error, "%s starts as UTF-16 but cannot be decoded", path);
}

static size_t non_number_length(const char *at)
{
    static const char *const words[] = {"nan", "infinity", "inf"};
    size_t sign = *at == '-';
    for (size_t i = 0; i < COUNT_OF(words) && isalpha((unsigned char)at[sign]); i++)
        if (strncasecmp(at + sign, words[i], strlen(words[i])) == 0)
            return sign + strlen(words[i]);
    return 0;
}

static void copy_with_nulls(const struct text *raw, struct text *out)
{
    const char *copied = text_string(raw), *end = copied + raw->length;
    bool in_string = false;
    for (const char *at = copied; at < end;) {
        size_t length = in_string ? 0 : non_number_length(at);
        if (length > 0) {
            text_add_bytes(out, copied, (size_t)(at - copied));
            text_add(out, "null");
            copied = at += length;
            continue;
        }
        in_string ^= *at == '"';
        at += in_string && *at == '\\' && at + 1 < end ? 2 : 1;
    }
    text_add_bytes(out, copied, (size_t)(end - copied));
}

static bool starts_as_object(const struct text *text, const char *path, struct error *error)
{
    const char *start = text_string(text);
    start += text_starts_with(start, "\xef\xbb\xbf") ? 3 : 0;
    start += strspn(start, " \t\r\n");
    if (start == text_string(text) + text->length)
        return error_set(error, "%s is empty", path);
    size_t line = strcspn(start, "\r\n");
    return *start == '{' ||
           error_set(
               error,
               "%s is not a JSON object: it starts with \"%.*s\". Save results with --json "
               "(benchlings), --benchmark_out (Google Benchmark) or --export-json (hyperfine)",
               path, (int)(line < 30 ? line : 30), start);
}

cJSON *results_file_load(const char *path, struct error *error)
{
    struct text raw = {0}, strict = {0};
    cJSON *json = NULL;
    if (file_read(path, FILE_LIMIT_BYTES, &raw, error) && decode_utf16(&raw, path, error) &&
        starts_as_object(&raw, path, error)) {
        copy_with_nulls(&raw, &strict);
        json = json_parse(&strict, path, error);
    }
    text_free(&raw);
    text_free(&strict);
    return json;
}
