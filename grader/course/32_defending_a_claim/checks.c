/* Exercise 32: the plan, the evidence and the verdicts of each study. */
#include "checks.h"

#include "grader/checks/rounds.h"

/* A cause for too many measurements, from how their number changes with what the studies show. */
static void weigh_count(struct diagnosis *diagnosis, struct rounds rounds,
                        const struct outcome *outcome)
{
    uint64_t planned = outcome->figures[TYPICAL].plan.rounds, old = rounds.measured[0],
             new = rounds.measured[1];
    bool is_win = outcome->figures[TYPICAL].right.verdict == FASTER &&
                  outcome->figures[TAIL].right.verdict != SLOWER;
    DIAGNOSIS_WEIGH(
        diagnosis,
        {.fits = old == 2 * planned && new == 2 * planned,
         .explanation = "That is twice the plan in every study, whatever it shows. One call of a "
                        "version gives both its median and its p99."},
        {.fits = old == new && (is_win ? old == planned : old >= planned),
         .explanation =
             "You keep to the plan whenever it shows a win, and go on only when it does not. That "
             "finds a win in the end, even between two copies of one program."});
    diagnosis_note(diagnosis, rounds_miscounted(rounds, planned));
}

static void read_outcomes(struct judge *judge, const struct run *run, const struct study *studies,
                          struct outcome *outcomes)
{
    struct diagnosis count = {0};
    struct finding order = NO_FINDING;
    for (unsigned i = 0; i < STUDY_COUNT; i++) {
        const struct claim *claim = &RUN_OUTPUTS(run, struct claim, STUDY_COUNT)[i];
        struct outcome *outcome = &outcomes[i];
        for (enum figure_kind kind = 0; kind < FIGURE_KINDS; kind++) {
            read_figure(&studies[i], kind, &outcome->figures[kind]);
            outcome->figures[kind].study = describe_study(studies, i);
            outcome->figures[kind].given = kind == TAIL ? claim->tail : claim->typical;
        }
        outcome->verdict = claim->verdict;
        struct rounds rounds = rounds_read(run, i);
        outcome->as_planned = !rounds_miscounted(rounds, studies[i].plan.rounds).mistake;
        weigh_count(&count, rounds, outcome);
        if (!order.mistake)
            order = rounds_unpaired(rounds);
        if (!order.mistake)
            order = rounds_lopsided(rounds);
    }
    finding_judge(judge, "fixed_plan", diagnosis_finding(&count));
    finding_judge(judge, "fixed_plan", order);
}

static void judge_studies(struct judge *judge, const struct run *run, const struct study *studies)
{
    struct outcome *outcomes = memory_new(STUDY_COUNT, sizeof *outcomes);
    read_outcomes(judge, run, studies, outcomes);
    judge_evidence(judge, outcomes);
    judge_verdicts(judge, outcomes);
    /* Two clear wins show how the evidence is worked out. The verdicts need every study. */
    if (!outcomes[0].as_planned || !outcomes[FIXED_STUDIES].as_planned)
        judge_waits_on(judge, "evidence", "fixed_plan");
    for (size_t i = 0; i < STUDY_COUNT; i++) {
        if (!outcomes[i].as_planned) {
            judge_waits_on(judge, "significance", "fixed_plan");
            judge_waits_on(judge, "min_effect", "fixed_plan");
            judge_waits_on(judge, "tail", "fixed_plan");
        }
    }
    free(outcomes);
}

static struct long_phrase name_study(const struct trial *trial, uint32_t step)
{
    return finding_phrase("for %s", describe_study(trial->input, step % STUDY_COUNT).text);
}

static void judge_claims(struct judge *judge)
{
    struct study studies[STUDY_COUNT];
    draw_studies(judge, studies);
    const struct run *run = judge_run(
        judge, &(struct trial){.function = "defend()",
                               .checks = "fixed_plan evidence significance min_effect tail",
                               TRIAL_INPUT(studies),
                               .name_step = name_study});
    if (run)
        judge_studies(judge, run, studies);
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
