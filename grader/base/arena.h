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

void arena_free(struct arena *arena);

/* One arena lasts as long as the process. It is for what a command makes only so many of, such as
 * the names of the kit's files. */
extern struct arena lasting_arena;

/* A formatted string that nobody frees. */
#define LASTING(...) arena_take(&lasting_arena, text_format(__VA_ARGS__))

/* The same for the string of a text, which is left empty. */
__attribute__((returns_nonnull)) const char *lasting_text(struct text *text);

#endif
