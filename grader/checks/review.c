#include "grader/checks/review.h"

/* One grading of one lab. */
struct session {
    struct judge *judge;
    const struct review *review;
    const struct review_kind *kind; /* that is being tried */
    /* Why a right answer of that kind does not count. A wrong one teaches more, so this waits until
     * the kind's other machines have been tried. */
    struct finding doubt;
    /* The latest mistake whose message would read the same on any kind of machine. */
    const char *told_mistake, *told_check;
    const char *noisy_check; /* that found the method too weak for the noise, or NULL */
};

/* What the student said of one machine, beside what is so. */
struct outcome {
    struct review_truth said, truth;
    size_t wrong_figure; /* the first that is outside the tolerance, or NONE_WRONG */
};

enum {
    NONE_WRONG = REVIEW_FIGURE_LIMIT,
};

/* noise is a seed for the driver. With 0, the machine is quiet. */
static struct trial trial_of(const struct session *session, const struct lab_machine *machine,
                             uint64_t seed, unsigned noise)
{
    const struct review *review = session->review;
    struct trial trial = {.function = review->function,
                          .checks = session->kind->check,
                          .entry = noise,
                          .input = machine,
                          .input_size = review->machine_size};
    if (review->scenario)
        trial.scenario = review->scenario(machine);
    trial.scenario.seed = seed;
    for (size_t i = 0; noise == 0 && i < KERNEL_LIMIT; i++)
        trial.scenario.kernels[i].spell_calls = 0;
    return trial;
}

static struct outcome outcome_of(const struct review *review, const struct lab_machine *machine,
                                 const struct run *run)
{
    const struct review_answer *answer = RUN_OUTPUT(run, struct review_answer);
    struct outcome outcome = {.said.claim_holds = answer->claim_holds != 0,
                              .truth = review->truth(machine),
                              .wrong_figure = NONE_WRONG};
    memcpy(outcome.said.figures, answer->figures, sizeof answer->figures);
    for (size_t i = 0; i < REVIEW_FIGURE_LIMIT && outcome.wrong_figure == NONE_WRONG; i++)
        if (review->figures[i] && !isnan(outcome.truth.figures[i]) &&
            !numbers_within(answer->figures[i], outcome.truth.figures[i], review->tolerance))
            outcome.wrong_figure = i;
    return outcome;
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
                          AS_MANY(calls, "call"), AS_COUNT(review->call_budget));
    return review->breach ? review->breach(run) : NO_FINDING;
}

/* A call is timed if the clock was read both before it and after it, however far away. */
static void count_measurements(const struct review_evidence *evidence, const struct run *run,
                               uint64_t counts[REVIEW_SUBJECT_LIMIT])
{
    uint64_t begun[REVIEW_SUBJECT_LIMIT] = {0};
    bool clock_was_read = false;
    FOR_EACH_EVENT(event, run) {
        if (event->kind == evidence->kind && event->which < evidence->subjects)
            begun[event->which] += clock_was_read || evidence->self_timed;
        if (event->kind == EVENT_READ || evidence->self_timed)
            memcpy(counts, begun, sizeof begun);
        clock_was_read |= event->kind == EVENT_READ;
    }
}

static struct finding lack_of_evidence(const struct session *session, const struct run *run,
                                       const struct lab_machine *machine,
                                       const struct review_truth *truth)
{
    const struct review *review = session->review;
    if (review->doubt)
        return review->doubt(run, machine);
    uint64_t counts[REVIEW_SUBJECT_LIMIT] = {0};
    count_measurements(&review->evidence, run, counts);
    size_t figure_count = review->figures[1] ? 2 : 1;
    for (size_t i = 0; i < review->evidence.subjects; i++)
        if ((counts[i] < review->evidence.least || counts[i] < session->kind->least) &&
            !isnan(truth->figures[i % figure_count]))
            return finding_of("too_few_measurements",
                              "The number of %s was only %s. That is too few here to tell a right "
                              "figure from a lucky one.",
                              review->evidence.name, AS_COUNT(counts[i]));
    return NO_FINDING;
}

static struct finding wrong_answer(const struct session *session, const struct outcome *outcome)
{
    const struct review *review = session->review;
    const char *conclusion = "";
    if (outcome->said.claim_holds && !outcome->truth.claim_holds)
        conclusion = " You found that the claim holds, and there it does not.";
    if (!outcome->said.claim_holds && outcome->truth.claim_holds)
        conclusion = " You found that the claim does not hold, and there it does.";
    size_t figure = outcome->wrong_figure;
    if (figure != NONE_WRONG) {
        double said = outcome->said.figures[figure];
        return finding_of("wrong_figure", "On one %s, your %s was %s, but the truth is %s.%s",
                          session->kind->name, review->figures[figure],
                          isinf(said) ? "infinite" : review->show(said).text,
                          review->show(outcome->truth.figures[figure]).text, conclusion);
    }
    if (*conclusion)
        return finding_of("wrong_conclusion", "On one %s, only your conclusion is at fault.%s",
                          session->kind->name, conclusion);
    return NO_FINDING;
}

/* An answer should move when the truth does, and only then. A figure that moves with the truth,
 * though both times it is wrong, says nothing about the change. */
static struct finding symptom_of(const struct review *review, const struct review_probe *probe,
                                 const struct outcome *before, const struct outcome *after)
{
    size_t figure = before->wrong_figure;
    if (figure == NONE_WRONG) {
        if (after->said.claim_holds == before->said.claim_holds ||
            after->truth.claim_holds != before->truth.claim_holds)
            return NO_FINDING;
        return finding_of(probe->mistake,
                          "Run again %s, your code came to the opposite conclusion, though the "
                          "truth was as before.",
                          probe->change);
    }
    double said = after->said.figures[figure], truth = after->truth.figures[figure];
    if (!isfinite(said) || !isfinite(before->said.figures[figure]))
        return NO_FINDING;
    bool moved = !numbers_within(said, before->said.figures[figure], review->tolerance / 2);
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

/* Repeats the trial under each probe, until one shows something. */
static struct finding probe_answer(const struct session *session, const struct trial *trial,
                                   const struct outcome *outcome)
{
    const struct review *review = session->review;
    SCOPED struct lab_machine *machine = memory_new(1, review->machine_size);
    struct finding symptom = NO_FINDING;
    for (size_t i = 0; i < REVIEW_PROBE_LIMIT && review->probes[i].vary && !symptom.mistake; i++) {
        const struct review_probe *probe = &review->probes[i];
        memcpy(machine, trial->input, review->machine_size);
        probe->vary(machine);
        if (probe->for_verdict != (outcome->wrong_figure == NONE_WRONG) ||
            memcmp(machine, trial->input, review->machine_size) == 0)
            continue;
        struct trial again = trial_of(session, machine, trial->scenario.seed, trial->entry);
        const struct run *run = judge_try(session->judge, &again);
        if (!run->delivered)
            break;
        struct outcome after = outcome_of(review, machine, run);
        symptom = symptom_of(review, probe, outcome, &after);
    }
    return symptom;
}

/* Like finding_judge, but a check that would repeat the last message waits for that one. */
static bool judge_once(struct session *session, struct finding finding)
{
    const char *check = session->kind->check;
    if (!finding.mistake)
        return true;
    if (session->told_mistake && strcmp(session->told_mistake, finding.mistake) == 0)
        return finding_judge_after(session->judge, check, finding, session->told_check);
    session->told_mistake = finding.mistake;
    session->told_check = check;
    return finding_judge(session->judge, check, finding);
}

/* Noise would move the answer under every probe. So a wrong figure is first tried on the same
 * machine without its noise. If it is right there, the noise is the symptom. If not, that quiet run
 * is the one that is reported and probed. */
static bool fail_answer(struct session *session, struct trial trial, const struct run *run,
                        struct outcome outcome, struct finding doubt)
{
    const struct review *review = session->review;
    struct finding wrong = wrong_answer(session, &outcome), symptom = NO_FINDING;
    if (outcome.wrong_figure != NONE_WRONG) {
        size_t figure = outcome.wrong_figure;
        trial = trial_of(session, trial.input, trial.scenario.seed, 0);
        run = judge_try(session->judge, &trial);
        if (!run->delivered)
            return finding_judge(session->judge, trial.checks, wrong);
        outcome = outcome_of(review, trial.input, run);
        if (outcome.wrong_figure != NONE_WRONG) {
            wrong = wrong_answer(session, &outcome);
        } else if (!numbers_within(outcome.said.figures[figure], outcome.truth.figures[figure],
                                   review->tolerance / 2)) {
            outcome.wrong_figure = figure; /* it is mostly bias, which the noise only tipped over */
        } else if (doubt.mistake) {
            symptom = doubt;
        } else {
            session->noisy_check = trial.checks;
            symptom = finding_of("depends_on_noise",
                                 "Run again with nothing else at work on the machine, your code "
                                 "said %s. No real machine is so quiet.",
                                 review->show(outcome.said.figures[figure]).text);
        }
    }
    if (!symptom.mistake && review->observe)
        symptom = review->observe(run, &outcome.truth);
    if (!symptom.mistake)
        symptom = probe_answer(session, &trial, &outcome);
    if (!symptom.mistake)
        symptom = doubt;
    if (symptom.mistake)
        return judge_fail(session->judge, trial.checks, symptom.mistake, "%s %s", wrong.message,
                          symptom.message);
    return outcome.wrong_figure == NONE_WRONG ? judge_once(session, wrong)
                                              : finding_judge(session->judge, trial.checks, wrong);
}

static bool judge_answer(struct session *session, const struct trial *trial)
{
    const struct run *run = judge_run(session->judge, trial);
    if (!run || !judge_once(session, broken_rule(session->review, run)))
        return false;
    struct outcome outcome = outcome_of(session->review, trial->input, run);
    struct finding doubt = lack_of_evidence(session, run, trial->input, &outcome.truth);
    if (wrong_answer(session, &outcome).mistake)
        return fail_answer(session, *trial, run, outcome, doubt);
    if (!session->doubt.mistake)
        session->doubt = doubt;
    return true;
}

static bool judge_both_truths(struct session *session, struct bl_random *random)
{
    for (int claim_holds = false; claim_holds <= true; claim_holds++) {
        SCOPED struct lab_machine *machine = memory_new(1, session->review->machine_size);
        session->review->draw(machine, session->kind->traits, claim_holds, random);
        uint64_t seed = bl_random_next(random);
        struct trial trial = trial_of(session, machine, seed, (unsigned)seed | 1);
        if (!judge_answer(session, &trial))
            return false;
    }
    return true;
}

static void judge_kind(struct session *session, const struct review_kind *kind)
{
    struct judge *judge = session->judge;
    /* A stream of its own, so that mending one fault does not change another check's machines. */
    struct bl_random fixed = {bl_random_next(judge_random(judge))};
    session->kind = kind;
    session->doubt = NO_FINDING;
    if (kind->after_first)
        judge_waits_on(judge, kind->check, session->review->kinds[0].check);
    if (!session->noisy_check && !judge_has_failed(judge, kind->check) &&
        judge_both_truths(session, &fixed) &&
        judge_both_truths(session, judge_source_random(judge)) &&
        finding_judge(judge, kind->check, session->doubt))
        judge_pass(judge, kind->check, "you reached the truth on each %s", kind->name);
}

void review_judge(struct judge *judge, const struct review *review)
{
    struct session session = {.judge = judge, .review = review};
    struct review_kind others = {.check = REVIEW_OTHERS, .name = "machine of a mixed kind"};
    const struct review_kind *kinds = review->kinds;
    for (size_t i = 0; i < REVIEW_KIND_COUNT; i++) {
        judge_kind(&session, &kinds[i]);
        judge_waits_on(judge, others.check, kinds[i].check);
        others.traits |= kinds[i].traits;
        if (kinds[i].least > others.least)
            others.least = kinds[i].least;
    }
    judge_kind(&session, &others);
    /* Every machine is noisy, so a method that noise can upset has passed only by luck. */
    for (size_t i = 0; session.noisy_check && i < REVIEW_KIND_COUNT; i++)
        judge_waits_on(judge, kinds[i].check, session.noisy_check);
}

struct phrase review_show_ratio(double ratio)
{
    struct phrase phrase = {"NAN"};
    if (!isnan(ratio))
        snprintf(phrase.text, sizeof phrase.text, "%#.4g", ratio);
    return phrase;
}
