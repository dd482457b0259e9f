/* Exercise 32: the plan, the evidence and the verdicts of each study. */
#include "checks.h"

#include "grader/checks/rounds.h"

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
    if (!finding_judge(judge, "fixed_plan",
                       rounds_miscounted(rounds, designs[index].plan.rounds))) {
        judge_fail_all(judge, index == 0 ? "evidence " VERDICT_CHECKS : designs[index].checks,
                       "not_yet", "This is tried once you keep to the plan.");
        return;
    }
    finding_judge(judge, "fixed_plan", rounds_unpaired(rounds));
    finding_judge(judge, "fixed_plan", rounds_lopsided(rounds));
    const struct claim *claim = RUN_OUTPUTS(run, struct claim, STUDY_COUNT) + index;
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
