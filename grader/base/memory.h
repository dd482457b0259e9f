/* Allocation that cannot fail: every input is bounded, so running out of memory ends the program,
 * with a message and the status of a fault. */
#ifndef GRADER_BASE_MEMORY_H
#define GRADER_BASE_MEMORY_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* For a library call that has failed to allocate. */
_Noreturn void memory_exhausted(void);

/* Zeroed room for count items. Release all of these with free. */
__attribute__((returns_nonnull)) void *memory_new(size_t count, size_t size);

/* Makes room for item number count in an array that only ever grew by this call, and zeroes it:
 *     items = memory_grow(items, count, sizeof *items); items[count++] = item; */
__attribute__((returns_nonnull)) void *memory_grow(void *items, size_t count, size_t size);

__attribute__((returns_nonnull)) void *memory_resize(void *items, size_t count, size_t size);

#endif
