/* The containers of exercise 30. */
#include "checks.h"

static void add(struct script *script, size_t turn, size_t block, size_t size, bool by_realloc)
{
    script->steps[script->step_count++] = (struct step){turn, block, size, by_realloc};
}

static void write_fixed(struct bl_random *random, struct script *scripts)
{
    for (size_t s = 0; s < FIXED_SCRIPTS; s++) {
        scripts[s].inserts = s == FIXED_SCRIPTS - 1 ? 1 : 33 + bl_random_below(random, 30);
        add(&scripts[s], 0, 0, s == FIXED_SCRIPTS - 1 ? 4096 : 24, false);
    }
    for (size_t i = 1; i <= scripts[0].inserts; i++)
        add(&scripts[0], i, i, 16, false);
    for (size_t room = 1, table = 1; room <= 64; room *= 2, table++) {
        add(&scripts[1], room / 2 + 1, 1, 8 * room, true);
        add(&scripts[2], room / 2 + 1, table, 16 * room, false);
        if (table > 1)
            add(&scripts[2], room / 2 + 1, table - 1, 0, false);
    }
    add(&scripts[3], 2, 1, 5000, false);
    add(&scripts[3], 9, 1, 700, true);
    add(&scripts[3], scripts[3].inserts + 1, 2, 64, false);
    for (size_t s = 0; s < FIXED_SCRIPTS; s++)
        for (size_t block = 0; s != 3 && block < (s == 0 ? scripts[0].inserts + 1 : 8); block++)
            if (block == 0 || s == 0 || (s == 1 && block == 1) || (s == 2 && block == 7))
                add(&scripts[s], scripts[s].inserts + 1, block, 0, false);
}

/* It takes, resizes and frees a few blocks at random, and leaks what is left. */
static void write_drawn(struct bl_random *random, struct script *script)
{
    enum {
        BLOCKS = 8
    };
    bool is_held[BLOCKS] = {0};
    script->inserts = drawing_size(random, 2, 3000);
    size_t steps = drawing_whole(random, 20, 60);
    for (size_t i = 0; i < steps; i++) {
        size_t block = bl_random_below(random, BLOCKS), size = drawing_size(random, 1, 20000);
        bool frees = bl_random_below(random, 4) == 0,
             by_realloc = is_held[block] || bl_random_below(random, 3) == 0;
        add(script, i * (script->inserts + 2) / steps, block, frees ? 0 : size,
            by_realloc && !frees);
        is_held[block] = !frees;
    }
}

void write_scripts(struct judge *judge, struct script *scripts)
{
    write_fixed(judge_random(judge), scripts);
    for (size_t s = FIXED_SCRIPTS; s < SCRIPT_COUNT; s++)
        write_drawn(judge_source_random(judge), &scripts[s]);
}

struct long_phrase describe_script(const struct script *scripts, size_t index)
{
    static const char *const names[FIXED_SCRIPTS] = {
        "a linked list", "an array that doubles by realloc", "a table that copies itself to grow",
        "a buffer that shrinks and then leaks", "a container with all its room from the start"};
    return finding_phrase("%s into %s", units_of(scripts[index].inserts, "insert").text,
                          index < FIXED_SCRIPTS
                              ? names[index]
                              : "a container that takes, resizes and frees blocks at random");
}
