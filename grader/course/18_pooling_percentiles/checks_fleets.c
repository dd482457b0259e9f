/* The fleets of exercise 18. */
#include "checks.h"

static void write_fixed(struct bl_random *random, uint64_t scale, struct question *question)
{
    *question = (struct question){
        .fleets = {{.node_count = 2,
                    .nodes = {{{[2] = 960, [5] = 20}}, {{[14] = 17, [17] = 1, [19] = 2}}}},
                   {.node_count = 2, .nodes = {{{[1] = 90}}, {{[9] = 6, [20] = 4}}}},
                   {.node_count = 1},
                   {.node_count = 3},
                   [FIRST_EDGE] = {.node_count = 3, .nodes = {[1] = {{[3] = 1}}}},
                   {.node_count = MAX_NODES},
                   {.node_count = 2, .nodes = {{{[0] = 19 * scale}}, {{[23] = scale}}}},
                   {.node_count = 2, .nodes = {{{[0] = 19 * scale - 1}}, {{[23] = scale + 1}}}},
                   {.node_count = 2, .nodes = {{{[1] = 1}}, {{[0] = 1}}}},
                   {.node_count = 2},
                   {.node_count = 0}}};
    for (size_t b = 0; b < BUCKETS; b++) {
        for (size_t f = 0; f < FLEET_COUNT; f++)
            question->fleets[f].limits_ms[b] = (double)(b * b + b + 1) / 4;
        question->fleets[2].nodes[0].requests[b] = b < 20;
        question->fleets[3].nodes[b % 3].requests[b] = b < 21;
        for (size_t i = 0; i < MAX_NODES; i++)
            question->fleets[FIRST_EDGE + 1].nodes[i].requests[b] = bl_random_below(random, 26 - b);
        /* A minute, and then nanoseconds, which a float cannot tell apart. */
        question->fleets[FIRST_EDGE + 1].limits_ms[b] = 60000 + (double)b * 1e-6;
        question->fleets[FIRST_EDGE + 4].limits_ms[b] = 60000 + (double)b * 1e-6;
    }
}

/* Each node has its own size and its own slowest bucket. */
static void write_drawn(struct bl_random *random, uint64_t bucket_limit, double unit_ms,
                        struct fleet *fleet)
{
    fleet->node_count = drawing_whole(random, 2, MAX_NODES);
    double limit_ms = 0;
    for (size_t b = 0; b < BUCKETS; b++)
        fleet->limits_ms[b] = limit_ms += unit_ms * bl_random_between(random, 1, 50);
    for (size_t i = 0; i < fleet->node_count; i++) {
        uint64_t most = drawing_size(random, 1, bucket_limit);
        for (size_t b = drawing_whole(random, 1, BUCKETS); b-- > 0;)
            fleet->nodes[i].requests[b] = drawing_whole(random, 1, most);
    }
}

void draw_fleets(struct judge *judge, enum entry entry, struct question *question)
{
    const uint64_t few = MAX_REQUESTS / MAX_NODES / BUCKETS;
    const uint64_t many = entry == ENTRY_POOLED ? few : 1000000000000;
    write_fixed(judge_random(judge), entry == ENTRY_POOLED ? MAX_REQUESTS / 20 : many / 20,
                question);
    struct bl_random *random = judge_source_random(judge);
    for (size_t f = FIRST_DRAWN_ORDINARY; f < FIRST_EDGE; f++)
        write_drawn(random, few, 1, &question->fleets[f]);
    for (size_t f = FIRST_DRAWN_EDGE; f < FLEET_COUNT; f++)
        write_drawn(random, many, drawing_unit(random), &question->fleets[f]);
}
