/* Memory and strings for the harness. A benchmark that cannot get memory for its own records has
 * nothing to report, so these abort. Release their results with free. */
#ifndef HARNESS_SUPPORT_H
#define HARNESS_SUPPORT_H

/* Nearly every file of the harness needs these. */
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BL_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* For a pointer that is freed when its block ends. */
#define BL_TEMPORARY __attribute__((cleanup(bl_free_pointer)))
void bl_free_pointer(void *address_of_pointer);

/* Zeroed room for count items. */
__attribute__((returns_nonnull)) void *bl_allocate(size_t count, size_t size);
__attribute__((returns_nonnull)) void *bl_resize(void *items, size_t count, size_t size);
__attribute__((format(printf, 1, 2), returns_nonnull)) char *bl_format(const char *format, ...);

/* A copy that is valid UTF-8 on one line and cannot steer a terminal: other bytes become \xNN. */
__attribute__((returns_nonnull)) char *bl_printable(const char *string);

/* The same into room bytes, cut between characters if it must be. */
void bl_copy_printable(char *copy, size_t room, const char *string);

#endif
