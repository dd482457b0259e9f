/* The grade is exact because nothing is timed. One run watches what the cases do. A second asks for
 * claims, from results that were made up to suit those very cases. */
#include "grader/course/67_study/checks.h"

static void make_others_wait(struct judge *judge, const char *earlier_id)
{
    for (size_t i = 0; grading.checks[i].id; i++)
        judge_waits_on(judge, grading.checks[i].id, earlier_id);
}

static bool watch_cases(struct judge *judge, struct study *study)
{
    uint64_t seed = bl_random_next(judge_random(judge));
    struct trial trial = {.function = "A case",
                          .checks = "cases sizes setup inputs answers parts",
                          .entry = ENTRY_CASES,
                          TRIAL_INPUT(seed)};
    const struct run *run = judge_try(judge, &trial);
    study->record = *RUN_OUTPUT(run, struct study_record);
    if (run->delivered)
        return finding_judge(judge, "cases", study_read_cases(study));
    trial.checks = "cases"; /* the rest wait for it */
    if (run->progress == 0 || run->progress > CASE_LIMIT) {
        judge_lose(judge, &trial, NULL);
        return false;
    }
    struct long_phrase name = case_name(&study->record.cases[run->progress - 1]);
    judge_lose(judge, &trial, finding_phrase("(%s)", name.text).text);
    return false;
}

static void judge_design(struct judge *judge, const struct study *study)
{
    finding_judge(judge, "sizes", study_sizes_fault(study));
    for (const struct group *group = study->groups; group < study->groups + study->count; group++) {
        for (enum rival rival = 0; rival < RIVAL_COUNT; rival++)
            finding_judge(judge, "setup", case_setup_fault(group->cases[rival]));
        finding_judge(judge, "inputs", group_inputs_fault(group));
        finding_judge(judge, "answers", group_answers_fault(group));
    }
}

/* Whatever was found wrong with the cases has been said by now, and stands. */
static void withhold_points(struct judge *judge)
{
    judge_fail_all(judge, "cases sizes setup inputs answers", "not_yet",
                   "Nothing is wrong here. It earns its points once draw_claim gives a conclusion "
                   "that depends on the results.");
    make_others_wait(judge, "conclusion");
}

static void judge_claims(struct judge *judge, const struct study *study,
                         const struct tables *tables, const struct claim_record *claims)
{
    /* Cases that build on the clock are watched too briefly to know their share of hits. */
    judge_waits_on(judge, "parts", "setup");
    bool has_threshold = finding_judge(judge, "conclusion", claims_threshold_fault(claims));
    for (size_t i = 0; i < MACHINE_COUNT; i++) {
        const struct table *table = &tables->machines[i];
        if (has_threshold)
            finding_judge(judge, "conclusion",
                          claim_conclusion_fault(study, table, &claims[i].claim));
        finding_judge(judge, "parts", claim_parts_fault(study, table, &claims[i]));
    }
    /* Results from unsound cases support no claim, however well they are read. */
    static const char *const design_checks[] = {"sizes", "setup", "inputs", "answers"};
    for (size_t i = 0; i < COUNT_OF(design_checks); i++)
        judge_waits_on(judge, "conclusion", design_checks[i]);
}

static void ask_for_claims(struct judge *judge, const struct study *study)
{
    SCOPED struct tables *tables = memory_new(1, sizeof *tables);
    tables_draw(tables, study, judge);
    const struct run *run = judge_run(judge, &(struct trial){.function = "draw_claim()",
                                                             .checks = "conclusion",
                                                             .entry = ENTRY_CLAIMS,
                                                             TRIAL_INPUT(*tables)});
    const struct claim_record *claims =
        run ? RUN_OUTPUTS(run, struct claim_record, MACHINE_COUNT) : NULL;
    bool alike = claims && claims_are_all_alike(claims);
    if (alike)
        judge_fail(judge, "conclusion", "same_conclusion",
                   "from_size was %" PRId64 " on all %d machines. On some the hash set wins at "
                   "every size, and on some at none. A conclusion that no result could change is "
                   "not drawn from the results.",
                   claims[0].claim.from_size, MACHINE_COUNT);
    if (claims && !alike)
        judge_claims(judge, study, tables, claims);
    else
        withhold_points(judge);
}

static void judge_study(struct judge *judge)
{
    SCOPED struct study *study = memory_new(1, sizeof *study);
    if (watch_cases(judge, study)) {
        judge_design(judge, study);
        ask_for_claims(judge, study);
    } else {
        make_others_wait(judge, "cases");
    }
    judge_pass(judge, "cases", "%s compare the rivals, and their look-ups survive",
               units_of(2 * study->count, "case").text);
    judge_pass(judge, "conclusion", "on %d machines you claimed just what the results support",
               MACHINE_COUNT);
}

const struct grading grading = {
    .functions = {"draw_claim"},
    .checks = {{"cases", .points = 10},
               {"sizes", .points = 10,
                .pass = "wherever the rivals cross, there is a size on each side"},
               {"setup", .points = 10, .chapter = "book/09_setup_and_state.md",
                .pass = "no set is built and no input is drawn on the clock"},
               {"inputs", .points = 20, .chapter = "book/14_realistic_inputs.md",
                .pass = "both rivals get the same look-ups, like the server's"},
               {"answers", .points = 10, .chapter = "book/10_checking_the_answer.md",
                .pass = "a broken hash set would be refused at every size"},
               {"conclusion", .points = 30},
               {"parts", .points = 10, .chapter = "book/introduction.md",
                .pass = "the claim gives its work, unit, baseline and conditions"}},
    .judge = judge_study,
};
