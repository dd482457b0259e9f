#include "grader/checks/review_symptom.h"

#include "grader/checks/exercise.h"

struct trial review_trial(const struct review *review, const char *check,
                          const struct lab_machine *machine)
{
    return (struct trial){.function = review->function,
                          .checks = check,
                          .input = machine,
                          .input_size = review->machine_size,
                          .scenario =
                              review->scenario ? review->scenario(machine) : (struct scenario){0}};
}

struct review_outcome review_outcome_of(const struct review *review,
                                        const struct lab_machine *machine, const struct run *run)
{
    const struct review_answer *answer = RUN_OUTPUT(run, struct review_answer);
    struct review_outcome outcome = {.said.claim_holds = answer->claim_holds != 0,
                                     .truth = review->truth(machine)};
    memcpy(outcome.said.figures, answer->figures, sizeof answer->figures);
    return outcome;
}

size_t review_wrong_figure(const struct review *review, const struct review_outcome *outcome)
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

struct finding review_symptom(struct judge *judge, const struct review *review,
                              const struct trial *trial, const struct review_outcome *outcome)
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
