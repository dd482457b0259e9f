#include "contests.h"

#include "grader/base/memory.h"
#include "grader/checks/drawing.h"

/* The wrong candidates are the quick ones, each wrong more subtly than the last. */
static void fill_fixed(struct bl_random *random, struct contest_spec *specs)
{
    static const struct {
        size_t candidates, fixtures;
    } sizes[FIXED_CONTESTS] = {{.candidates = 3, .fixtures = 4},
                               {.candidates = 4, .fixtures = 10},
                               {.candidates = 3, .fixtures = 12},
                               {.candidates = 2, .fixtures = 5},
                               {.candidates = 1, .fixtures = 1},
                               {.candidates = MAX_CANDIDATES, .fixtures = MAX_FIXTURES}};
    for (size_t i = 0; i < FIXED_CONTESTS; i++) {
        struct contest_spec *spec = &specs[i];
        *spec = (struct contest_spec){.candidate_count = sizes[i].candidates,
                                      .fixture_count = sizes[i].fixtures,
                                      .oracle_ns = 400000};
        for (size_t f = 0; f < spec->fixture_count; f++)
            spec->fixtures[f] = 100 * (f + 1) + bl_random_below(random, 100);
        for (size_t c = 0; c < spec->candidate_count; c++)
            spec->entrants[c].cost_ns =
                20000 + 10000 * ((c * 5 + i) % 8) + bl_random_below(random, 999);
    }
    struct entrant *wrong[] = {&specs[0].entrants[1], &specs[1].entrants[0], &specs[1].entrants[2],
                               &specs[2].entrants[0], &specs[2].entrants[2], &specs[3].entrants[0],
                               &specs[3].entrants[1], &specs[5].entrants[7], &specs[5].entrants[4]};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        wrong[i]->cost_ns = 5000 + 500 * i;
    for (size_t f = 0; f < 4; f++)
        wrong[0]->errors[f] = 1 + f;
    wrong[1]->errors[9] = 1;
    wrong[2]->errors[1 + bl_random_below(random, 8)] = 1;
    wrong[3]->errors[3] = 6;
    wrong[3]->errors[7] = (uint64_t)-6;
    wrong[4]->errors[5] = UINT64_C(1) << 63;
    wrong[5]->errors[0] = 1;
    wrong[6]->errors[2] = 1;
    wrong[7]->errors[MAX_FIXTURES - 1] = 1;
    wrong[8]->errors[32 + bl_random_below(random, 31)] = 1;
}

static void draw_contest(struct bl_random *random, struct contest_spec *spec)
{
    *spec =
        (struct contest_spec){.candidate_count = 2 + bl_random_below(random, MAX_CANDIDATES - 1)};
    spec->fixture_count = 1 + bl_random_below(random, MAX_FIXTURES);
    spec->oracle_ns = drawing_size(random, 10 * MILLISECOND, 100 * MILLISECOND);
    for (size_t f = 0; f < spec->fixture_count; f++)
        spec->fixtures[f] = bl_random_next(random);
    uint64_t cost_ns = drawing_size(random, 5 * MICROSECOND, MILLISECOND);
    for (size_t c = 0; c < spec->candidate_count; c++) {
        spec->entrants[c].cost_ns = cost_ns;
        cost_ns += cost_ns / 10 + bl_random_below(random, cost_ns / 4);
        size_t fixture = bl_random_below(random, spec->fixture_count);
        if (bl_random_below(random, 3) == 0)
            spec->entrants[c].errors[fixture] = UINT64_C(1) << bl_random_below(random, 64);
    }
    bl_random_shuffle(random, spec->entrants, spec->candidate_count, sizeof *spec->entrants);
}

void contests_choose(struct judge *judge, struct contest_spec specs[CONTEST_COUNT])
{
    fill_fixed(judge_random(judge), specs);
    for (size_t i = FIXED_CONTESTS; i < CONTEST_COUNT; i++)
        draw_contest(judge_source_random(judge), &specs[i]);
}
