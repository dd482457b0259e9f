#include "grader/live/review.h"

#include "ex65.h"

#include <sys/mman.h>
#include <sys/resource.h>

enum {
    USUAL_NODES = 30000,
    LONG_NODES = 40000,
    ARENA_BYTES = 1 << 20,
    GUARD_BYTES = 1 << 20,
    LONG_EVERY = 4,
};

struct node {
    struct node *next;
    uint64_t words[3];
};

static unsigned *processes; /* that have used each allocator; shared between them all */
static struct node *arena;

/* Each process is given a document of its own, and now and then that is a long one. */
static size_t nodes_of_document(size_t allocator)
{
    static size_t nodes[2];
    if (nodes[allocator] == 0)
        nodes[allocator] = ++processes[allocator] % LONG_EVERY ? USUAL_NODES : LONG_NODES;
    return nodes[allocator];
}

/* Nothing checks that the arena has room. */
static void with_arena(void)
{
    struct node *list = NULL;
    for (size_t i = 0, count = nodes_of_document(0); i < count; i++) {
        arena[i] = (struct node){list, {i}};
        list = &arena[i];
    }
    for (; list; list = list->next)
        live_sink = list->words[0];
}

static void with_malloc(void)
{
    struct node *list = NULL;
    for (size_t i = 0, count = nodes_of_document(1); i < count; i++) {
        struct node *node = malloc(sizeof *node);
        live_require(node, "Memory ran out.");
        *node = (struct node){list, {i}};
        list = node;
    }
    for (struct node *next; list; list = next) {
        next = list->next;
        live_sink = list->words[0];
        free(list);
    }
}

int main(void)
{
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    processes = live_shared(2 * sizeof *processes);
    arena = mmap(NULL, ARENA_BYTES + GUARD_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    live_require(mprotect(arena, ARENA_BYTES, PROT_READ | PROT_WRITE) == 0,
                 "The arena does not fit.");
    struct conclusion found = compare_allocators(with_arena, with_malloc, live_now);
    live_stop_escapee();
    live_row("a job, with the arena", "%s", units_time(found.arena_ns).text);
    live_row("a job, with malloc", "%s", units_time(found.malloc_ns).text);
    live_conclude("the arena always does the job, in 20% less time", found.claim_holds);
}
