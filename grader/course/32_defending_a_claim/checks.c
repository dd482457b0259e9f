/* Exercise 32. Each study is built so that one rule decides its verdict. */
#include "grader/checks/exercise.h"
#include "grader/checks/rounds.h"
#include "protocol.h"

#define VERDICT_CHECKS "significance min_effect tail"

/* So many rounds are won by that ratio, so many tied, and the rest lost by 1%. */
struct pattern {
    size_t wins, ties;
    double ratio;
};

static const struct {
    const char *name;
    size_t rounds;
    double min_effect;
    struct pattern typical, tail;
    enum verdict typical_verdict, tail_verdict, verdict;
    const char *checks, *mistake, *lesson;
} designs[STUDY_COUNT] = {
    {"a version that won all 12 rounds by 20%",
     12,
     0.02,
     {12, 0, 1.2},
     {11, 0, 1.2},
     FASTER,
     FASTER,
     FASTER,
     VERDICT_CHECKS,
     "win_missed",
     "A clear win must be claimed."},
    {"two copies of one program, of which the second won 8 of 12 rounds by luck",
     12,
     0.02,
     {8, 0, 1.04},
     {5, 0, 1.04},
     NOT_SHOWN,
     NOT_SHOWN,
     NOT_SHOWN,
     "significance",
     "win_in_an_a_a_test",
     "A fair coin does as well as that more than one time in three."},
    {"a version that won all of only 5 rounds",
     5,
     0.02,
     {5, 0, 1.3},
     {3, 0, 1.1},
     NOT_SHOWN,
     NOT_SHOWN,
     NOT_SHOWN,
     "significance",
     "too_few_rounds",
     "Five rounds can never give a p under 0.05."},
    {"a version that won all 25 rounds by 1%, with a minimum effect of 2%",
     25,
     0.02,
     {25, 0, 1.01},
     {25, 0, 1.01},
     NOT_SHOWN,
     NOT_SHOWN,
     NOT_SHOWN,
     "min_effect",
     "trivial_win",
     "The win is certain, and smaller than what you decided beforehand would matter."},
    {"a version with a better median and a p99 three times as bad",
     10,
     0.02,
     {10, 0, 1.25},
     {10, 0, 0.33},
     FASTER,
     SLOWER,
     NOT_SHOWN,
     "tail",
     "worse_tail_hidden",
     "A better median must not hide a worse tail."},
    {"a version with the same median and a better p99",
     10,
     0.02,
     {5, 0, 1.01},
     {10, 0, 2},
     NOT_SHOWN,
     FASTER,
     NOT_SHOWN,
     "tail",
     "tail_granted_a_win",
     "The tail can veto a win, but never grant one."},
    {"a version that lost all 9 rounds",
     9,
     0.02,
     {9, 0, 0.8},
     {9, 0, 0.8},
     SLOWER,
     SLOWER,
     SLOWER,
     "significance",
     "loss_hidden",
     "A loss is reported by the same rule as a win."},
    {"a version that won 7 rounds and tied the other 4",
     11,
     0.02,
     {7, 4, 1.1},
     {0, 11, 1},
     FASTER,
     NOT_SHOWN,
     FASTER,
     "significance",
     "ties_counted",
     "Tied rounds are left out of the sign test."},
    {"a version that lost all 8 rounds by 1%, with a minimum effect of 2%",
     8,
     0.02,
     {0, 0, 1},
     {4, 0, 1.01},
     NOT_SHOWN,
     NOT_SHOWN,
     NOT_SHOWN,
     "min_effect",
     "trivial_loss",
     "The minimum effect holds for losses too."},
    {"a single round",
     1,
     0.02,
     {1, 0, 2},
     {1, 0, 2},
     NOT_SHOWN,
     NOT_SHOWN,
     NOT_SHOWN,
     "significance",
     "too_few_rounds",
     "One round shows nothing, however large the gap."},
    {"a version that won all 10 rounds by 10%, with a minimum effect of 25%",
     10,
     0.25,
     {10, 0, 1.1},
     {5, 0, 1.01},
     NOT_SHOWN,
     NOT_SHOWN,
     NOT_SHOWN,
     "min_effect",
     "plan_ignored",
     "Take the minimum effect from the plan."},
    {"a version that took 28% longer in all 10 rounds, with a minimum effect of 25%",
     10,
     0.25,
     {10, 0, 0.78},
     {5, 0, 1.01},
     SLOWER,
     NOT_SHOWN,
     SLOWER,
     "min_effect",
     "loss_understated",
     "For a loss, it is 1 / speedup that must reach 1 + min_effect."},
    {"a version with a worse median and a better p99",
     10,
     0.02,
     {10, 0, 0.8},
     {10, 0, 2},
     SLOWER,
     FASTER,
     SLOWER,
     "tail",
     "tail_excused_a_loss",
     "The tail can veto a win, and changes no other verdict."},
    {"a version with the same median and a worse p99",
     10,
     0.02,
     {5, 0, 1.01},
     {10, 0, 0.5},
     NOT_SHOWN,
     SLOWER,
     NOT_SHOWN,
     "tail",
     "tail_decided",
     "The tail can veto a win, and changes no other verdict."},
    {"a version with a better median, whose p99 lost 6 of 10 rounds by luck",
     10,
     0.02,
     {10, 0, 1.25},
     {4, 0, 1.1},
     FASTER,
     NOT_SHOWN,
     FASTER,
     "tail",
     "vetoed_by_luck",
     "Only a tail that is shown to be SLOWER vetoes a win."},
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

static void draw_study(struct bl_random *random, size_t index, struct study *study,
                       struct evidence *evidence)
{
    size_t rounds = designs[index].rounds;
    double typical[MAX_ROUNDS], tail[MAX_ROUNDS];
    draw_ratios(random, designs[index].typical, rounds, typical);
    draw_ratios(random, designs[index].tail, rounds, tail);
    *study = (struct study){.plan = {rounds, designs[index].min_effect}};
    for (size_t i = 0; i < rounds; i++) {
        double drifted_ns = 1000 + 60 * (double)i;
        study->readings[0][i] = (struct reading){drifted_ns, 3 * drifted_ns};
        study->readings[1][i] = (struct reading){drifted_ns / typical[i], 3 * drifted_ns / tail[i]};
    }
    evidence[0] = weigh(typical, rounds);
    evidence[1] = weigh(tail, rounds);
}

static void judge_evidence(struct judge *judge, size_t index, const char *field,
                           struct evidence given, struct evidence right)
{
    if (!numbers_within(given.speedup, right.speedup, 1e-9))
        judge_fail(judge, "evidence", "wrong_speedup",
                   "For %s, %s.speedup is %.4g, but you gave %.4g. It is the median of the rounds' "
                   "ratios.",
                   designs[index].name, field, right.speedup, given.speedup);
    else if (!(fabs(given.p - right.p) <= 1e-6))
        judge_fail(judge, "evidence", "wrong_p",
                   "For %s, %s.p is %.4g, but you gave %.4g. Use the two-sided sign test, without "
                   "the ties.",
                   designs[index].name, field, right.p, given.p);
}

static void judge_verdict(struct judge *judge, size_t index, const char *field, enum verdict given,
                          enum verdict right)
{
    static const char *const names[] = {"NOT_SHOWN", "FASTER", "SLOWER"};
    if (given == right)
        return;
    struct finding seen =
        finding_of(designs[index].mistake, "For %s, %s should be %s, but you gave %s. %s",
                   designs[index].name, field, names[right],
                   (unsigned)given <= SLOWER ? names[given] : "that", designs[index].lesson);
    bool is_the_tails =
        text_starts_with(field, "tail") && strcmp(designs[index].checks, "min_effect") != 0;
    judge_fail_all(judge, is_the_tails ? "tail" : designs[index].checks, seen.mistake,
                   seen.message);
}

static void judge_study(struct judge *judge, const struct run *run, size_t index,
                        const struct evidence *evidence)
{
    struct rounds rounds = rounds_read(run, (unsigned)index);
    if (!finding_judge(judge, "fixed_plan", rounds_miscounted(rounds, designs[index].rounds))) {
        judge_fail_all(judge, index == 0 ? "evidence " VERDICT_CHECKS : designs[index].checks,
                       "not_yet", "This is tried once you keep to the plan.");
        return;
    }
    finding_judge(judge, "fixed_plan", rounds_unpaired(rounds));
    finding_judge(judge, "fixed_plan", rounds_lopsided(rounds));
    const struct claim *claim = RUN_OUTPUT(run, struct claim) + index;
    judge_evidence(judge, index, "typical", claim->typical, evidence[0]);
    judge_evidence(judge, index, "tail", claim->tail, evidence[1]);
    judge_verdict(judge, index, "the verdict", claim->verdict, designs[index].verdict);
    judge_verdict(judge, index, "typical.verdict", claim->typical.verdict,
                  designs[index].typical_verdict);
    judge_verdict(judge, index, "tail.verdict", claim->tail.verdict, designs[index].tail_verdict);
}

static void judge_claims(struct judge *judge)
{
    struct study studies[STUDY_COUNT];
    struct evidence evidence[STUDY_COUNT][2];
    for (size_t i = 0; i < STUDY_COUNT; i++)
        draw_study(judge_random(judge), i, &studies[i], evidence[i]);
    const struct run *run =
        judge_run(judge, &(struct trial){.function = "defend()",
                                         .checks = "fixed_plan evidence " VERDICT_CHECKS,
                                         TRIAL_INPUT(studies)});
    for (size_t i = 0; run && i < STUDY_COUNT; i++)
        judge_study(judge, run, i, evidence[i]);
    judge_pass(judge, "fixed_plan",
               "the planned rounds were run, paired and balanced, and no more");
    judge_pass(judge, "evidence", "both figures come with their speed-up and p");
    judge_pass(judge, "significance", "luck was not taken for a change, nor a change for luck");
    judge_pass(judge, "min_effect", "a change too small to matter was not claimed");
    judge_pass(judge, "tail", "a worse tail vetoed a better median");
}

const struct grading grading = {
    .functions = {"defend"},
    .checks = {{"fixed_plan", .points = 25},
               {"evidence", .points = 25},
               {"significance", .points = 20},
               {"min_effect", .points = 15},
               {"tail", .points = 15}},
    .judge = judge_claims,
};
