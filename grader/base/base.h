/* What all of the grader is written in: the basics of the C library, memory, errors and text.
 * A source that includes another header of base/ has this one too. */
#ifndef GRADER_BASE_BASE_H
#define GRADER_BASE_BASE_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Allocation that cannot fail: every input is bounded, so running out of memory ends the program,
 * with a message and the status of a fault. */

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* For a library call that has failed to allocate. */
_Noreturn void memory_exhausted(void);

/* Zeroed room for count items. Release all of these with free. */
__attribute__((returns_nonnull)) void *memory_new(size_t count, size_t size);

/* Makes room for item number count in an array that only ever grew by this call, and zeroes it:
 *     items = memory_grow(items, count, sizeof *items); items[count++] = item; */
__attribute__((returns_nonnull)) void *memory_grow(void *items, size_t count, size_t size);

__attribute__((returns_nonnull)) void *memory_resize(void *items, size_t count, size_t size);

/* Why something failed, in words for the user. Start with {0}; the first error sticks. */

struct error {
    char message[1024];
};

/* Both return false, so that a function can end with `return error_set(...)`. */
__attribute__((format(printf, 2, 3))) bool error_set(struct error *error, const char *format, ...);

/* Adds ": " and the description of errno. */
__attribute__((format(printf, 2, 3))) bool error_system(struct error *error, const char *format,
                                                        ...);

/* A growing string of bytes, always followed by a NUL. Start with {0}. */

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
__attribute__((returns_nonnull)) char *text_clean(const char *string); /* see text_add_clean */

bool text_equals(const struct text *left, const struct text *right);
bool text_starts_with(const char *string, const char *prefix);
bool text_ends_with(const char *string, const char *suffix);

/* Variables that are freed when their block is left, by whichever way:
 *
 *     SCOPED_TEXT words = {0};
 *     SCOPED_STRING path = text_format("%s/%s", folder, name);
 *     SCOPED double *times = memory_new(count, sizeof *times); */

#define SCOPED_TEXT __attribute__((cleanup(text_free))) struct text
#define SCOPED __attribute__((cleanup(scoped_free)))
#define SCOPED_STRING SCOPED char *const

static inline void scoped_free(const void *address_of_pointer)
{
    void *pointer;
    memcpy(&pointer, address_of_pointer, sizeof pointer);
    free(pointer);
}

#endif
