#include "grader/base/arena.h"

#include <obstack.h>

#define obstack_chunk_alloc malloc
#define obstack_chunk_free free

struct arena lasting_arena;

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

void arena_free(struct arena *arena)
{
    if (arena->stack)
        obstack_free(arena->stack, NULL);
    free(arena->stack);
    arena->stack = NULL;
}

const char *lasting_text(struct text *text)
{
    return arena_take(&lasting_arena, text_take(text));
}
