#include "grader/checks/driver.h"
#include "protocol.h"

static const struct script *script;
static struct tally *tally;
static struct block {
    void *memory;
    size_t size;
    unsigned char fill;
} blocks[BLOCK_LIMIT];

static void play(size_t turn)
{
    for (const struct step *step = script->steps; step < script->steps + script->step_count;
         step++) {
        struct block *block = &blocks[step->block];
        if (step->turn != turn)
            continue;
        if (step->size == 0) {
            counted_free(block->memory, block->size);
            *block = (struct block){0};
            continue;
        }
        block->memory = step->by_realloc ? counted_realloc(block->memory, block->size, step->size)
                                         : counted_malloc(step->size);
        if (step->by_realloc && block->size > 0)
            tally->spoiled += *(const unsigned char *)block->memory != block->fill;
        block->size = step->size;
        block->fill = (unsigned char)(1 + (step - script->steps));
        memset(block->memory, block->fill, block->size);
    }
}

static void *create(void)
{
    memset(blocks, 0, sizeof blocks);
    tally->creates++;
    play(0);
    return blocks;
}

static void insert(void *self)
{
    (void)self;
    if (++tally->inserts <= script->inserts)
        play(tally->inserts);
}

static void destroy(void *self)
{
    (void)self;
    tally->destroys++;
    play(script->inserts + 1);
}

void driver_run(unsigned entry, const void *input, void *output)
{
    runtime_expect_quick(true);
    const struct gate *gates = input;
    for (size_t i = 0; entry == ENTRY_GATE && i < GATE_COUNT; i++) {
        runtime_progress((uint32_t)i);
        ((int *)output)[i] = within_budget(gates[i].cost, gates[i].baseline, gates[i].tolerance);
    }
    for (size_t i = 0; entry == ENTRY_COUNT && i < SCRIPT_COUNT; i++) {
        script = (const struct script *)input + i;
        tally = (struct tally *)output + i;
        runtime_progress((uint32_t)i);
        tally->cost = count_cost(&(struct container){create, insert, destroy}, script->inserts);
    }
}
