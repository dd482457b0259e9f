/* A growing string of bytes, always followed by a NUL. Start with {0}. */
#ifndef GRADER_BASE_TEXT_H
#define GRADER_BASE_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

struct text {
    char *data; /* NULL until something is added; text_string is always safe */
    size_t length;
    size_t capacity;
};

__attribute__((format(printf, 2, 3))) void text_add(struct text *text, const char *format, ...);
__attribute__((format(printf, 2, 0))) void text_add_list(struct text *text, const char *format,
                                                         va_list arguments);
void text_add_bytes(struct text *text, const void *bytes, size_t length);

/* Adds untrusted bytes as valid UTF-8 that cannot steer a terminal. Newlines and tabs stay,
 * carriage returns go, and other controls and invalid bytes are spelled out as \xNN. */
void text_add_clean(struct text *text, const char *bytes, size_t length);

/* Adds a string with the characters that are special in HTML, SVG and their attributes escaped. */
void text_add_html(struct text *text, const char *string);

const char *text_string(const struct text *text);

/* Hands the string to the caller, who frees it, and leaves the text empty. */
char *text_take(struct text *text);
void text_free(struct text *text);

/* A new string, which the caller frees. */
__attribute__((format(printf, 1, 2), returns_nonnull)) char *text_format(const char *format, ...);
__attribute__((returns_nonnull)) char *text_copy(const char *string);

bool text_equals(const struct text *left, const struct text *right);
bool text_starts_with(const char *string, const char *prefix);
bool text_ends_with(const char *string, const char *suffix);

#endif
