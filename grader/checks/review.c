#include "grader/checks/review.h"

#include "grader/checks/exercise.h"

struct review_outcome {
    struct review_truth said, truth;
};

static struct trial review_trial(const struct review *review, const char *check,
                                 const struct lab_machine *machine)
{
    return (struct trial){.function = review->function,
                          .checks = check,
                          .input = machine,
                          .input_size = review->machine_size,
                          .scenario =
                              review->scenario ? review->scenario(machine) : (struct scenario){0}};
}

static struct review_outcome review_outcome_of(const struct review *review,
                                               const struct lab_machine *machine,
                                               const struct run *run)
{
    const struct review_answer *answer = RUN_OUTPUT(run, struct review_answer);
    struct review_outcome outcome = {.said.claim_holds = answer->claim_holds != 0,
                                     .truth = review->truth(machine)};
    memcpy(outcome.said.figures, answer->figures, sizeof answer->figures);
    return outcome;
}

static size_t review_wrong_figure(const struct review *review, const struct review_outcome *outcome)
{
    for (size_t i = 0; i < REVIEW_FIGURE_LIMIT && review->figures[i]; i++)
        if (!isnan(outcome->truth.figures[i]) &&
            !numbers_within(outcome->said.figures[i], outcome->truth.figures[i], review->tolerance))
            return i;
    return REVIEW_FIGURE_LIMIT;
}

/* A figure should move when the truth does, and only then. One that moves with the truth, though
 * both times it is wrong, says nothing about the change. */
static struct finding figure_symptom(const struct review *review, const struct review_probe *probe,
                                     size_t figure, const struct review_outcome *before,
                                     const struct review_outcome *after)
{
    double said = after->said.figures[figure], truth = after->truth.figures[figure];
    bool moved = !numbers_within(said, before->said.figures[figure], review->tolerance / 2);
    if (!isfinite(said) || !isfinite(before->said.figures[figure]))
        return NO_FINDING;
    if (moved && numbers_within(truth, before->truth.figures[figure], review->tolerance / 5))
        return finding_of(probe->mistake,
                          "Run again %s, your code said %s, though the truth was as before.",
                          probe->change, review->show(said).text);
    if (!moved && !numbers_within(truth, before->truth.figures[figure], 2 * review->tolerance))
        return finding_of(probe->mistake,
                          "Run again %s, your code said %s, though the truth had moved to %s.",
                          probe->change, review->show(said).text, review->show(truth).text);
    return NO_FINDING;
}

static struct finding verdict_symptom(const struct review_probe *probe,
                                      const struct review_outcome *before,
                                      const struct review_outcome *after)
{
    if (after->said.claim_holds == before->said.claim_holds ||
        after->truth.claim_holds != before->truth.claim_holds)
        return NO_FINDING;
    return finding_of(probe->mistake,
                      "Run again %s, your code came to the opposite conclusion, though the truth "
                      "was as before.",
                      probe->change);
}

static struct finding review_symptom(struct judge *judge, const struct review *review,
                                     const struct trial *trial,
                                     const struct review_outcome *outcome)
{
    size_t figure = review_wrong_figure(review, outcome);
    struct lab_machine *machine = memory_new(1, review->machine_size);
    struct finding symptom = NO_FINDING;
    for (size_t i = 0; i < REVIEW_PROBE_LIMIT && review->probes[i].vary && !symptom.mistake; i++) {
        const struct review_probe *probe = &review->probes[i];
        memcpy(machine, trial->input, review->machine_size);
        if (probe->for_verdict != (figure == REVIEW_FIGURE_LIMIT) || !probe->vary(machine))
            continue;
        struct trial again = review_trial(review, trial->checks, machine);
        again.scenario.seed = trial->scenario.seed;
        const struct run *run = judge_try(judge, &again);
        if (!run->delivered)
            break;
        struct review_outcome after = review_outcome_of(review, machine, run);
        symptom = probe->for_verdict ? verdict_symptom(probe, outcome, &after)
                                     : figure_symptom(review, probe, figure, outcome, &after);
    }
    free(machine);
    return symptom;
}

/* The latest mistake whose message would read the same on any kind of machine. */
struct told {
    const char *mistake, *check;
};

/* Like finding_judge, but a check that would repeat that message waits for the one that has it. */
static bool judge_once(struct judge *judge, const char *check, struct finding finding,
                       struct told *told)
{
    if (!finding.mistake)
        return true;
    if (told->mistake && strcmp(told->mistake, finding.mistake) == 0)
        return finding_judge_after(judge, check, finding, told->check);
    *told = (struct told){.mistake = finding.mistake, .check = check};
    return finding_judge(judge, check, finding);
}

static struct finding broken_rule(const struct review *review, const struct run *run)
{
    const struct review_answer *answer = RUN_OUTPUT(run, struct review_answer);
    if (answer->stray_index != 0)
        return finding_of("out_of_range",
                          "Your code passed %" PRIu32 " to a function that it was given, and that "
                          "is outside the range in the header.",
                          answer->stray_index);
    uint64_t calls = answer->calls;
    if (calls > review->call_budget)
        return finding_of("over_budget", "Your code made %s, and the budget is %s.",
                          units_of(calls, "call").text, units_count(review->call_budget).text);
    return review->breach ? review->breach(run) : NO_FINDING;
}

static struct phrase show_said(const struct review *review, double figure)
{
    return isinf(figure) ? (struct phrase){"infinite"} : review->show(figure);
}

static struct finding wrong_answer(const struct review *review, const struct review_kind *kind,
                                   const struct review_outcome *outcome)
{
    const char *conclusion = outcome->said.claim_holds == outcome->truth.claim_holds ? ""
                             : outcome->said.claim_holds
                                 ? " You found that the claim holds, and there it does not."
                                 : " You found that the claim does not hold, and there it does.";
    size_t figure = review_wrong_figure(review, outcome);
    if (figure < REVIEW_FIGURE_LIMIT)
        return finding_of("wrong_figure", "On one %s, your %s was %s, but the truth is %s.%s",
                          kind->name, review->figures[figure],
                          show_said(review, outcome->said.figures[figure]).text,
                          review->show(outcome->truth.figures[figure]).text, conclusion);
    if (*conclusion)
        return finding_of("wrong_conclusion", "On one %s, only your conclusion is at fault.%s",
                          kind->name, conclusion);
    return NO_FINDING;
}

static bool judge_answer(struct judge *judge, const struct review *review,
                         const struct review_kind *kind, const struct trial *trial,
                         struct told *told)
{
    const struct run *run = judge_run(judge, trial);
    if (!run || !judge_once(judge, kind->check, broken_rule(review, run), told))
        return false;
    struct review_outcome outcome = review_outcome_of(review, trial->input, run);
    struct finding wrong = wrong_answer(review, kind, &outcome);
    if (!wrong.mistake)
        return true;
    struct finding symptom = review->observe ? review->observe(run, &outcome.truth) : NO_FINDING;
    if (!symptom.mistake)
        symptom = review_symptom(judge, review, trial, &outcome);
    if (!symptom.mistake && review_wrong_figure(review, &outcome) >= REVIEW_FIGURE_LIMIT)
        return judge_once(judge, kind->check, wrong, told);
    if (!symptom.mistake)
        return finding_judge(judge, kind->check, wrong);
    return judge_fail(judge, kind->check, symptom.mistake, "%s %s", wrong.message, symptom.message);
}

static bool judge_machine(struct judge *judge, const struct review *review,
                          const struct review_kind *kind, bool claim_holds,
                          struct bl_random *random, struct told *told)
{
    struct lab_machine *machine = memory_new(1, review->machine_size);
    review->draw(machine, kind->traits, claim_holds, random);
    struct trial trial = review_trial(review, kind->check, machine);
    trial.scenario.seed = bl_random_next(random);
    bool ok = judge_answer(judge, review, kind, &trial, told);
    free(machine);
    return ok;
}

static bool judge_both_truths(struct judge *judge, const struct review *review,
                              const struct review_kind *kind, struct bl_random *random,
                              struct told *told)
{
    return judge_machine(judge, review, kind, false, random, told) &&
           judge_machine(judge, review, kind, true, random, told);
}

static void judge_kind(struct judge *judge, const struct review *review,
                       const struct review_kind *kind, struct told *told)
{
    /* A stream of its own, so that mending one fault does not change another check's machines. */
    struct bl_random fixed = {bl_random_next(judge_random(judge))};
    struct bl_random *unseen = judge_source_random(judge);
    if (kind->after_first && judge_waits_on(judge, kind->check, review->kinds[0].check))
        return;
    if (judge_both_truths(judge, review, kind, &fixed, told) &&
        judge_machine(judge, review, kind, bl_random_below(unseen, 2) == 0, unseen, told))
        judge_pass(judge, kind->check, "you reached the truth on each %s", kind->name);
}

void review_judge(struct judge *judge, const struct review *review)
{
    struct review_kind others = {.check = REVIEW_OTHERS, .name = "further machine"};
    struct told told = {0};
    for (size_t i = 0; i < REVIEW_KIND_COUNT; i++) {
        judge_kind(judge, review, &review->kinds[i], &told);
        others.traits |= review->kinds[i].traits;
    }
    for (size_t i = 0; i < REVIEW_KIND_COUNT; i++)
        if (judge_waits_on(judge, others.check, review->kinds[i].check))
            return;
    if (judge_both_truths(judge, review, &others, judge_source_random(judge), &told))
        judge_pass(judge, others.check, "and on further machines, which mix all three kinds");
}
