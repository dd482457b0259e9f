/* The studies of exercise 32. Each is built so that one rule decides its verdict. */
#include "checks.h"

const struct design designs[STUDY_COUNT] = {
    {.name = "a version that won all 12 rounds by 20%",
     .plan = {.rounds = 12, .min_effect = 0.02},
     .typical = {.wins = 12, .ratio = 1.2},
     .tail = {.wins = 11, .ratio = 1.2},
     .typical_verdict = FASTER,
     .tail_verdict = FASTER,
     .verdict = FASTER,
     .checks = VERDICT_CHECKS,
     .mistake = "win_missed",
     .lesson = "A clear win must be claimed."},
    {.name = "two copies of one program, of which the second won 8 of 12 rounds by luck",
     .plan = {.rounds = 12, .min_effect = 0.02},
     .typical = {.wins = 8, .ratio = 1.04},
     .tail = {.wins = 5, .ratio = 1.04},
     .typical_verdict = NOT_SHOWN,
     .tail_verdict = NOT_SHOWN,
     .verdict = NOT_SHOWN,
     .checks = "significance",
     .mistake = "win_in_an_a_a_test",
     .lesson = "A fair coin does as well as that more than one time in three."},
    {.name = "a version that won all of only 5 rounds",
     .plan = {.rounds = 5, .min_effect = 0.02},
     .typical = {.wins = 5, .ratio = 1.3},
     .tail = {.wins = 3, .ratio = 1.1},
     .typical_verdict = NOT_SHOWN,
     .tail_verdict = NOT_SHOWN,
     .verdict = NOT_SHOWN,
     .checks = "significance",
     .mistake = "too_few_rounds",
     .lesson = "Five rounds can never give a p under 0.05."},
    {.name = "a version that won all 25 rounds by 1%, with a minimum effect of 2%",
     .plan = {.rounds = 25, .min_effect = 0.02},
     .typical = {.wins = 25, .ratio = 1.01},
     .tail = {.wins = 25, .ratio = 1.01},
     .typical_verdict = NOT_SHOWN,
     .tail_verdict = NOT_SHOWN,
     .verdict = NOT_SHOWN,
     .checks = "min_effect",
     .mistake = "trivial_win",
     .lesson = "The win is certain, and smaller than what you decided beforehand would matter."},
    {.name = "a version with a better median and a p99 three times as bad",
     .plan = {.rounds = 10, .min_effect = 0.02},
     .typical = {.wins = 10, .ratio = 1.25},
     .tail = {.wins = 10, .ratio = 0.33},
     .typical_verdict = FASTER,
     .tail_verdict = SLOWER,
     .verdict = NOT_SHOWN,
     .checks = "tail",
     .mistake = "worse_tail_hidden",
     .lesson = "A better median must not hide a worse tail."},
    {.name = "a version with the same median and a better p99",
     .plan = {.rounds = 10, .min_effect = 0.02},
     .typical = {.wins = 5, .ratio = 1.01},
     .tail = {.wins = 10, .ratio = 2},
     .typical_verdict = NOT_SHOWN,
     .tail_verdict = FASTER,
     .verdict = NOT_SHOWN,
     .checks = "tail",
     .mistake = "tail_granted_a_win",
     .lesson = "The tail can veto a win, but never grant one."},
    {.name = "a version that lost all 9 rounds",
     .plan = {.rounds = 9, .min_effect = 0.02},
     .typical = {.wins = 9, .ratio = 0.8},
     .tail = {.wins = 9, .ratio = 0.8},
     .typical_verdict = SLOWER,
     .tail_verdict = SLOWER,
     .verdict = SLOWER,
     .checks = "significance",
     .mistake = "loss_hidden",
     .lesson = "A loss is reported by the same rule as a win."},
    {.name = "a version that won 7 rounds and tied the other 4",
     .plan = {.rounds = 11, .min_effect = 0.02},
     .typical = {.wins = 7, .ties = 4, .ratio = 1.1},
     .tail = {.wins = 0, .ties = 11, .ratio = 1},
     .typical_verdict = FASTER,
     .tail_verdict = NOT_SHOWN,
     .verdict = FASTER,
     .checks = "significance",
     .mistake = "ties_counted",
     .lesson = "Tied rounds are left out of the sign test."},
    {.name = "a version that lost all 8 rounds by 1%, with a minimum effect of 2%",
     .plan = {.rounds = 8, .min_effect = 0.02},
     .typical = {.wins = 0, .ratio = 1},
     .tail = {.wins = 4, .ratio = 1.01},
     .typical_verdict = NOT_SHOWN,
     .tail_verdict = NOT_SHOWN,
     .verdict = NOT_SHOWN,
     .checks = "min_effect",
     .mistake = "trivial_loss",
     .lesson = "The minimum effect holds for losses too."},
    {.name = "a single round",
     .plan = {.rounds = 1, .min_effect = 0.02},
     .typical = {.wins = 1, .ratio = 2},
     .tail = {.wins = 1, .ratio = 2},
     .typical_verdict = NOT_SHOWN,
     .tail_verdict = NOT_SHOWN,
     .verdict = NOT_SHOWN,
     .checks = "significance",
     .mistake = "too_few_rounds",
     .lesson = "One round shows nothing, however large the gap."},
    {.name = "a version that won all 10 rounds by 10%, with a minimum effect of 25%",
     .plan = {.rounds = 10, .min_effect = 0.25},
     .typical = {.wins = 10, .ratio = 1.1},
     .tail = {.wins = 5, .ratio = 1.01},
     .typical_verdict = NOT_SHOWN,
     .tail_verdict = NOT_SHOWN,
     .verdict = NOT_SHOWN,
     .checks = "min_effect",
     .mistake = "plan_ignored",
     .lesson = "Take the minimum effect from the plan."},
    {.name = "a version that took 28% longer in all 10 rounds, with a minimum effect of 25%",
     .plan = {.rounds = 10, .min_effect = 0.25},
     .typical = {.wins = 10, .ratio = 0.78},
     .tail = {.wins = 5, .ratio = 1.01},
     .typical_verdict = SLOWER,
     .tail_verdict = NOT_SHOWN,
     .verdict = SLOWER,
     .checks = "min_effect",
     .mistake = "loss_understated",
     .lesson = "For a loss, it is 1 / speedup that must reach 1 + min_effect."},
    {.name = "a version with a worse median and a better p99",
     .plan = {.rounds = 10, .min_effect = 0.02},
     .typical = {.wins = 10, .ratio = 0.8},
     .tail = {.wins = 10, .ratio = 2},
     .typical_verdict = SLOWER,
     .tail_verdict = FASTER,
     .verdict = SLOWER,
     .checks = "tail",
     .mistake = "tail_excused_a_loss",
     .lesson = "The tail can veto a win, and changes no other verdict."},
    {.name = "a version with the same median and a worse p99",
     .plan = {.rounds = 10, .min_effect = 0.02},
     .typical = {.wins = 5, .ratio = 1.01},
     .tail = {.wins = 10, .ratio = 0.5},
     .typical_verdict = NOT_SHOWN,
     .tail_verdict = SLOWER,
     .verdict = NOT_SHOWN,
     .checks = "tail",
     .mistake = "tail_decided",
     .lesson = "The tail can veto a win, and changes no other verdict."},
    {.name = "a version with a better median, whose p99 lost 6 of 10 rounds by luck",
     .plan = {.rounds = 10, .min_effect = 0.02},
     .typical = {.wins = 10, .ratio = 1.25},
     .tail = {.wins = 4, .ratio = 1.1},
     .typical_verdict = FASTER,
     .tail_verdict = NOT_SHOWN,
     .verdict = FASTER,
     .checks = "tail",
     .mistake = "vetoed_by_luck",
     .lesson = "Only a tail that is shown to be SLOWER vetoes a win."},
};

static void draw_ratios(struct bl_random *random, struct pattern pattern, size_t rounds,
                        double *ratios)
{
    for (size_t i = 0; i < rounds; i++) {
        double wobble = bl_random_between(random, 0.998, 1.002);
        ratios[i] = i < pattern.wins                  ? pattern.ratio * wobble
                    : i < pattern.wins + pattern.ties ? 1
                                                      : 0.99 * wobble;
    }
    bl_random_shuffle(random, ratios, rounds, sizeof *ratios);
}

static struct evidence weigh(const double *ratios, size_t rounds)
{
    size_t wins = 0, losses = 0;
    for (size_t i = 0; i < rounds; i++) {
        wins += ratios[i] > 1;
        losses += ratios[i] < 1;
    }
    double ways = 1, tail = 0;
    for (size_t heads = 0; heads <= wins && heads <= losses; heads++) {
        tail += ways;
        ways = ways * (double)(wins + losses - heads) / (double)(heads + 1);
    }
    return (struct evidence){.speedup = bl_median(ratios, rounds),
                             .p = fmin(1, ldexp(2 * tail, -(int)(wins + losses)))};
}

void draw_study(struct bl_random *random, size_t index, struct study *study,
                struct evidence *evidence)
{
    size_t rounds = designs[index].plan.rounds;
    double typical[MAX_ROUNDS], tail[MAX_ROUNDS];
    draw_ratios(random, designs[index].typical, rounds, typical);
    draw_ratios(random, designs[index].tail, rounds, tail);
    *study = (struct study){.plan = designs[index].plan};
    for (size_t i = 0; i < rounds; i++) {
        double drifted_ns = 1000 + 60 * (double)i;
        study->readings[0][i] = (struct reading){drifted_ns, 3 * drifted_ns};
        study->readings[1][i] = (struct reading){drifted_ns / typical[i], 3 * drifted_ns / tail[i]};
    }
    evidence[0] = weigh(typical, rounds);
    evidence[1] = weigh(tail, rounds);
}
