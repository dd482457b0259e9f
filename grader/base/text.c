#include "grader/base/base.h"

#include <locale.h>
#include <wchar.h>

static void reserve(struct text *text, size_t more)
{
    if (text->data && text->length + more < text->capacity)
        return;
    text->capacity = 2 * text->length + more + 64;
    text->data = memory_resize(text->data, text->capacity, 1);
}

void text_add_bytes(struct text *text, const void *bytes, size_t length)
{
    reserve(text, length);
    if (length)
        memcpy(text->data + text->length, bytes, length);
    text->length += length;
    text->data[text->length] = '\0';
}

void text_add_list(struct text *text, const char *format, va_list arguments)
{
    char *added;
    int length = vasprintf(&added, format, arguments);
    if (length < 0)
        abort();
    text_add_bytes(text, added, (size_t)length);
    free(added);
}

void text_add(struct text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_add_list(text, format, arguments);
    va_end(arguments);
}

static bool is_harmless(wchar_t c)
{
    bool control = (c < 0x20 && c != '\n' && c != '\t') || (c >= 0x7f && c < 0xa0);
    bool reorders = (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
    return !control && !reorders && c <= 0x10ffff;
}

void text_add_clean(struct text *text, const char *bytes, size_t length)
{
    static locale_t utf8;
    if (!utf8)
        utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    locale_t before = uselocale(utf8);
    for (size_t at = 0, size; at < length; at += size) {
        wchar_t c = 0;
        size = mbrtowc(&c, bytes + at, length - at, &(mbstate_t){0});
        if (size > 0 && size <= 4 && is_harmless(c)) {
            text_add_bytes(text, bytes + at, size);
            continue;
        }
        size = 1;
        if (bytes[at] != '\r')
            text_add(text, "\\x%02x", (unsigned char)bytes[at]);
    }
    uselocale(before);
}

void text_add_html(struct text *text, const char *string)
{
    for (; *string; string++) {
        if (strchr("&<>\"'", *string))
            text_add(text, "&#%d;", *string);
        else
            text_add_bytes(text, string, 1);
    }
}

const char *text_string(const struct text *text)
{
    return text->data ? text->data : "";
}

char *text_take(struct text *text)
{
    text_add_bytes(text, "", 0);
    char *string = text->data;
    *text = (struct text){0};
    return string;
}

void text_free(struct text *text)
{
    free(text->data);
    *text = (struct text){0};
}

char *text_format(const char *format, ...)
{
    struct text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&text, format, arguments);
    va_end(arguments);
    return text_take(&text);
}

char *text_copy(const char *string)
{
    return text_format("%s", string);
}

char *text_clean(const char *string)
{
    struct text text = {0};
    text_add_clean(&text, string, strlen(string));
    return text_take(&text);
}

bool text_equals(const struct text *left, const struct text *right)
{
    return left->length == right->length &&
           memcmp(text_string(left), text_string(right), left->length) == 0;
}

bool text_starts_with(const char *string, const char *prefix)
{
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool text_ends_with(const char *string, const char *suffix)
{
    size_t length = strlen(string), tail = strlen(suffix);
    return length >= tail && strcmp(string + length - tail, suffix) == 0;
}
