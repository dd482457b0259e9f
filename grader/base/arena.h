/* Memory that is freed all at once. What lives in an arena can be shared by plain assignment, so a
 * structure full of strings needs no copying or freeing code of its own. Start with {0}. */
#ifndef GRADER_BASE_ARENA_H
#define GRADER_BASE_ARENA_H

#include "grader/base/base.h"

struct arena {
    struct obstack *stack;
};

/* A copy of count items, followed by extra zeroed ones. items may be NULL if count is 0. */
__attribute__((returns_nonnull)) void *arena_extend(struct arena *arena, const void *items,
                                                    size_t count, size_t extra, size_t size);

/* Moves a string from malloc into the arena. */
__attribute__((returns_nonnull)) const char *arena_take(struct arena *arena, char *string);

__attribute__((format(printf, 2, 3), returns_nonnull)) const char *
arena_format(struct arena *arena, const char *format, ...);

/* first and second with the separator between them, or whichever is not empty. */
__attribute__((returns_nonnull)) const char *arena_join(struct arena *arena, const char *first,
                                                        const char *separator, const char *second);
void arena_free(struct arena *arena);

#endif
