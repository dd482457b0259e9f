#include "grader/checks/review_driver.h"
#include "protocol.h"

/* Fortunes come in a cycle, and not at random, so that any five processes are a fair sample. */
static unsigned choose_kernel(enum allocator allocator)
{
    static const enum luck lucks[CYCLE] = {LUCKY, USUAL, UNLUCKY, USUAL, USUAL};
    unsigned place = (machine->first_place + answer->turns[allocator]++) % CYCLE;
    if (allocator == ARENA && place == machine->crashing_place)
        return CRASHING_KERNEL;
    return kernel_for(allocator, machine->has_luck ? lucks[place] : USUAL);
}

/* A process keeps the fortune of its first job, and hands it down to its children. */
static void run_job(enum allocator allocator)
{
    static unsigned kernels[ALLOCATOR_COUNT] = {KERNEL_LIMIT, KERNEL_LIMIT};
    if (kernels[allocator] == KERNEL_LIMIT)
        kernels[allocator] = choose_kernel(allocator);
    review_count_call();
    runtime_kernels[kernels[allocator]]();
}

static void with_arena(void)
{
    run_job(ARENA);
}

static void with_malloc(void)
{
    run_job(MALLOC);
}

static void run_lab(void)
{
    struct conclusion found = machine->swapped
                                  ? compare_allocators(with_malloc, with_arena, runtime_now)
                                  : compare_allocators(with_arena, with_malloc, runtime_now);
    review_deliver(machine->swapped, found.arena_ns, found.malloc_ns, found.claim_holds);
}
