/* The studies of exercise 32. Each fixed one is built so that one rule decides its verdict. */
#include "checks.h"

/* So many rounds are won by that ratio, so many tied, and the rest lost by 1%. */
struct pattern {
    size_t wins, ties;
    double ratio;
    bool is_exact; /* without the wobble that sets the rounds apart */
};

struct design {
    const char *name;
    struct plan plan;
    struct pattern typical, tail;
};

static const struct design designs[FIXED_STUDIES] = {
    {.name = "a version that won all 12 rounds by 20%",
     .plan = {.rounds = 12, .min_effect = 0.02},
     .typical = {.wins = 12, .ratio = 1.2},
     .tail = {.wins = 11, .ratio = 1.2}},
    {.name = "two copies of one program, of which the second won 8 of 12 rounds by luck",
     .plan = {.rounds = 12, .min_effect = 0.02},
     .typical = {.wins = 8, .ratio = 1.04},
     .tail = {.wins = 5, .ratio = 1.04}},
    {.name = "a version that won all of only 5 rounds",
     .plan = {.rounds = 5, .min_effect = 0.02},
     .typical = {.wins = 5, .ratio = 1.3},
     .tail = {.wins = 3, .ratio = 1.1}},
    {.name = "a version that won all 25 rounds by 1%, with a minimum effect of 2%",
     .plan = {.rounds = 25, .min_effect = 0.02},
     .typical = {.wins = 25, .ratio = 1.01},
     .tail = {.wins = 25, .ratio = 1.01}},
    {.name = "a version with a better median and a p99 three times as bad",
     .plan = {.rounds = 10, .min_effect = 0.02},
     .typical = {.wins = 10, .ratio = 1.25},
     .tail = {.wins = 10, .ratio = 0.33}},
    {.name = "a version with the same median and a better p99",
     .plan = {.rounds = 10, .min_effect = 0.02},
     .typical = {.wins = 5, .ratio = 1.01},
     .tail = {.wins = 10, .ratio = 2}},
    {.name = "a version that lost all 9 rounds",
     .plan = {.rounds = 9, .min_effect = 0.02},
     .typical = {.wins = 9, .ratio = 0.8},
     .tail = {.wins = 9, .ratio = 0.8}},
    {.name = "a version that won 7 rounds and tied the other 4",
     .plan = {.rounds = 11, .min_effect = 0.02},
     .typical = {.wins = 7, .ties = 4, .ratio = 1.1},
     .tail = {.wins = 0, .ties = 11, .ratio = 1}},
    {.name = "a version that lost all 8 rounds by 1%, with a minimum effect of 2%",
     .plan = {.rounds = 8, .min_effect = 0.02},
     .typical = {.wins = 0, .ratio = 1},
     .tail = {.wins = 4, .ratio = 1.01}},
    {.name = "a single round",
     .plan = {.rounds = 1, .min_effect = 0.02},
     .typical = {.wins = 1, .ratio = 2},
     .tail = {.wins = 1, .ratio = 2}},
    {.name = "a version that won all 10 rounds by 10%, with a minimum effect of 25%",
     .plan = {.rounds = 10, .min_effect = 0.25},
     .typical = {.wins = 10, .ratio = 1.1},
     .tail = {.wins = 5, .ratio = 1.01}},
    {.name = "a version that took 28% longer in all 10 rounds, with a minimum effect of 25%",
     .plan = {.rounds = 10, .min_effect = 0.25},
     .typical = {.wins = 10, .ratio = 0.78},
     .tail = {.wins = 5, .ratio = 1.01}},
    {.name = "a version with a worse median and a better p99",
     .plan = {.rounds = 10, .min_effect = 0.02},
     .typical = {.wins = 10, .ratio = 0.8},
     .tail = {.wins = 10, .ratio = 2}},
    {.name = "a version with the same median and a worse p99",
     .plan = {.rounds = 10, .min_effect = 0.02},
     .typical = {.wins = 5, .ratio = 1.01},
     .tail = {.wins = 10, .ratio = 0.5}},
    {.name = "a version with a better median, whose p99 lost 6 of 10 rounds by luck",
     .plan = {.rounds = 10, .min_effect = 0.02},
     .typical = {.wins = 10, .ratio = 1.25},
     .tail = {.wins = 4, .ratio = 1.1}},

    {.name = "a version that won 13 of 25 rounds",
     .plan = {.rounds = 25, .min_effect = 0.02},
     .typical = {.wins = 13, .ratio = 1.1},
     .tail = {.wins = 18, .ratio = 1.1}},
    {.name = "a version that won 17 of 24 rounds",
     .plan = {.rounds = 24, .min_effect = 0.02},
     .typical = {.wins = 17, .ratio = 1.1},
     .tail = {.wins = 13, .ties = 7, .ratio = 1.1}},
    {.name = "a version exactly twice as fast, with a minimum effect of 100%",
     .plan = {.rounds = 6, .min_effect = 1},
     .typical = {.wins = 6, .ratio = 2, .is_exact = true},
     .tail = {.wins = 6, .ratio = 2, .is_exact = true}},
    {.name = "a version exactly twice as slow, with a minimum effect of 100%",
     .plan = {.rounds = 6, .min_effect = 1},
     .typical = {.wins = 6, .ratio = 0.5, .is_exact = true},
     .tail = {.wins = 6, .ratio = 0.5, .is_exact = true}},
};

/* Its effect is far from the minimum. Half of them are shown beyond doubt, given the rounds. */
static struct pattern draw_pattern(struct bl_random *random, struct plan plan)
{
    double share = bl_random_below(random, 4) == 0 ? bl_random_between(random, 0.3, 0.7)
                                                   : bl_random_between(random, 2, 8);
    double ratio = 1 + plan.min_effect * share;
    struct pattern pattern = {.ratio = bl_random_below(random, 2) ? ratio : 1 / ratio};
    pattern.wins = bl_random_below(random, 2) ? plan.rounds
                                              : drawing_whole(random, plan.rounds / 2, plan.rounds);
    pattern.ties = bl_random_below(random, (plan.rounds - pattern.wins) / 2 + 1);
    return pattern;
}

/* The first is a clear win, which even one who stops at the first good result runs as planned. */
static struct design draw_design(struct bl_random *random, bool is_first)
{
    struct design design = {
        .plan = {.rounds = drawing_whole(random, is_first ? 8 : 2, MAX_ROUNDS)}};
    design.plan.min_effect = (double)drawing_size(random, 3, 60) / 100;
    design.typical = draw_pattern(random, design.plan);
    design.tail = draw_pattern(random, design.plan);
    if (is_first)
        design.typical = design.tail =
            (struct pattern){.wins = design.plan.rounds, .ratio = bl_random_between(random, 2, 20)};
    return design;
}

static void draw_ratios(struct bl_random *random, struct pattern pattern, size_t rounds,
                        double *ratios)
{
    for (size_t i = 0; i < rounds; i++) {
        double wobble = pattern.is_exact ? 1 : bl_random_between(random, 0.998, 1.002);
        ratios[i] = i < pattern.wins                  ? pattern.ratio * wobble
                    : i < pattern.wins + pattern.ties ? 1
                                                      : 0.99 * wobble;
    }
    bl_random_shuffle(random, ratios, rounds, sizeof *ratios);
}

static void write_study(struct bl_random *random, const struct design *design, double unit_ns,
                        struct study *study)
{
    size_t rounds = design->plan.rounds;
    double typical[MAX_ROUNDS], tail[MAX_ROUNDS];
    draw_ratios(random, design->typical, rounds, typical);
    draw_ratios(random, design->tail, rounds, tail);
    *study = (struct study){.plan = design->plan};
    for (size_t i = 0; i < rounds; i++) {
        double drifted_ns = unit_ns * (1000 + 60 * (double)i);
        study->readings[0][i] = (struct reading){drifted_ns, 3 * drifted_ns};
        study->readings[1][i] = (struct reading){drifted_ns / typical[i], 3 * drifted_ns / tail[i]};
    }
}

void draw_studies(struct judge *judge, struct study *studies)
{
    for (size_t i = 0; i < FIXED_STUDIES; i++)
        write_study(judge_random(judge), &designs[i], 1, &studies[i]);
    struct bl_random *random = judge_source_random(judge);
    for (size_t i = FIXED_STUDIES; i < STUDY_COUNT; i++) {
        struct design design = draw_design(random, i == FIXED_STUDIES);
        write_study(random, &design, drawing_unit(random), &studies[i]);
    }
}

struct long_phrase describe_study(const struct study *studies, size_t index)
{
    if (index < FIXED_STUDIES)
        return finding_phrase("%s", designs[index].name);
    struct plan plan = studies[index].plan;
    return finding_phrase("%zu rounds with a minimum effect of %g%%", plan.rounds,
                          plan.min_effect * 100);
}
