#include "grader/base/arena.h"

#include <obstack.h>

#define obstack_chunk_alloc malloc
#define obstack_chunk_free free

void *arena_extend(struct arena *arena, const void *items, size_t count, size_t extra, size_t size)
{
    if (!arena->stack) {
        arena->stack = memory_new(1, sizeof *arena->stack);
        obstack_init(arena->stack);
    }
    char *room = obstack_alloc(arena->stack, (int)((count + extra) * size));
    if (count > 0)
        memcpy(room, items, count * size);
    memset(room + count * size, 0, extra * size);
    return room;
}

const char *arena_take(struct arena *arena, char *string)
{
    const char *kept = *string ? arena_extend(arena, string, strlen(string), 1, 1) : "";
    free(string);
    return kept;
}

const char *arena_format(struct arena *arena, const char *format, ...)
{
    struct text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&text, format, arguments);
    va_end(arguments);
    return arena_take(arena, text_take(&text));
}

const char *arena_join(struct arena *arena, const char *first, const char *separator,
                       const char *second)
{
    return arena_format(arena, "%s%s%s", first, *first && *second ? separator : "", second);
}

void arena_free(struct arena *arena)
{
    if (arena->stack)
        obstack_free(arena->stack, NULL);
    free(arena->stack);
    arena->stack = NULL;
}
