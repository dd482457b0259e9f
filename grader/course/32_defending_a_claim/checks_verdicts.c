/* The verdicts of exercise 32. A figure's verdict is charged to the rule that decides it: the
 * minimum effect if p is under its limit and the effect is small or near the minimum, and otherwise
 * significance. The claim's verdict is judged by the student's own two, and is charged to the tail.
 *
 * To say NOT_SHOWN throughout would meet all but one of those rules, so the others wait until clear
 * changes are reported. */
#include "checks.h"

static const char *name_of(enum verdict verdict)
{
    static const char *const names[] = {
        [NOT_SHOWN] = "NOT_SHOWN", [FASTER] = "FASTER", [SLOWER] = "SLOWER"};
    return (unsigned)verdict < COUNT_OF(names) ? names[verdict] : "no verdict";
}

enum verdict verdict_of(bool significant, double speedup, double least_win, double least_loss)
{
    return !significant                ? NOT_SHOWN
           : speedup >= least_win      ? FASTER
           : 1 / speedup >= least_loss ? SLOWER
                                       : NOT_SHOWN;
}

static struct finding wrong_verdict(const struct figure *figure)
{
    if (figure->given.verdict == figure->right.verdict)
        return NO_FINDING;
    return finding_of(
        "wrong_verdict",
        "For %s, the speed-up is %.4g and p is %.3g, so %s.verdict should be %s, but you gave %s.",
        figure->study.text, figure->right.speedup, figure->right.p, figure->field,
        name_of(figure->right.verdict), name_of(figure->given.verdict));
}

static bool turns_on_the_effect(const struct figure *figure)
{
    double effect = fmax(figure->right.speedup, 1 / figure->right.speedup) - 1;
    /* A loss is near a large minimum if it would miss it when taken as 1 - speedup. */
    bool is_near =
        effect < 1.5 * figure->plan.min_effect ||
        (figure->right.speedup < 1 && 1 - figure->right.speedup <= figure->plan.min_effect);
    return figure->right.p < SIGNIFICANCE && is_near;
}

static bool follows_from_wrong_evidence(const struct figure *figure)
{
    struct evidence given = figure->given;
    double least = 1 + figure->plan.min_effect;
    return given.verdict != figure->right.verdict &&
           given.verdict == verdict_of(given.p < SIGNIFICANCE, given.speedup, least, least);
}

static void weigh_significance(struct diagnosis *diagnosis, const struct figure *figure)
{
    static const char luck[] = "Your verdicts ignore p, so luck passes for a change.";
    enum verdict given = figure->given.verdict;
    double speedup = figure->right.speedup, least = 1 + figure->plan.min_effect,
           over_one = nextafter(1, 2);
    DIAGNOSIS_WEIGH(
        diagnosis,
        {.mistake = "win_in_an_a_a_test",
         .fits = given == verdict_of(true, speedup, least, least),
         .explanation = luck},
        {.mistake = "win_in_an_a_a_test",
         .fits = given == verdict_of(true, speedup, over_one, over_one),
         .explanation = luck},
        {.mistake = "win_in_an_a_a_test",
         .fits = given == verdict_of(true, speedup, over_one, INFINITY),
         .explanation = luck},
        {.mistake = "loss_hidden",
         .fits = given == verdict_of(figure->right.p < SIGNIFICANCE, speedup, least, INFINITY),
         .explanation = "No loss is ever reported. Losses go by the same rule as wins."});
    diagnosis_note(diagnosis, wrong_verdict(figure));
}

static void weigh_effect(struct diagnosis *diagnosis, const struct figure *figure)
{
    static const char trivial[] =
        "Your verdicts ignore the minimum effect. A change can be certain, and still smaller than "
        "what you decided beforehand would matter.";
    enum verdict given = figure->given.verdict;
    double speedup = figure->right.speedup, least = 1 + figure->plan.min_effect,
           over = nextafter(least, INFINITY);
    DIAGNOSIS_WEIGH(diagnosis,
                    {.mistake = "trivial_win",
                     .fits = given == verdict_of(true, speedup, 1, 1),
                     .explanation = trivial},
                    {.mistake = "trivial_win",
                     .fits = given == verdict_of(true, speedup, 1, INFINITY),
                     .explanation = trivial},
                    {.mistake = "trivial_loss",
                     .fits = given == verdict_of(true, speedup, least, 1),
                     .explanation = "The minimum effect holds for losses too."},
                    {.mistake = "plan_ignored",
                     .fits = given == verdict_of(true, speedup, 1.02, 1.02),
                     .explanation = "Your minimum effect is always 2%. Take it from the plan."},
                    {.mistake = "loss_understated",
                     .fits = given == verdict_of(true, speedup, least, 1 / fmax(2 - least, 0)),
                     .explanation = "Your losses need a speed-up under 1 - min_effect. It is 1 / "
                                    "speedup that must reach 1 + min_effect."},
                    {.mistake = "on_the_limit",
                     .fits = given == verdict_of(true, speedup, over, over),
                     .explanation = "An effect of exactly the minimum counts."});
    diagnosis_note(diagnosis, wrong_verdict(figure));
}

static void weigh_claim(struct diagnosis *diagnosis, const struct outcome *outcome)
{
    enum verdict typical = outcome->figures[TYPICAL].given.verdict,
                 tail = outcome->figures[TAIL].given.verdict, given = outcome->verdict;
    enum verdict right = typical == FASTER && tail == SLOWER ? NOT_SHOWN : typical;
    DIAGNOSIS_WEIGH(
        diagnosis,
        {.mistake = "worse_tail_hidden",
         .fits = given == typical,
         .explanation = "A better median must not hide a worse tail."},
        {.mistake = "tail_granted_a_win",
         .fits = given == (typical == NOT_SHOWN && tail == FASTER ? FASTER : right),
         .explanation = "The tail can veto a win, but never grant one."},
        {.mistake = "tail_excused_a_loss",
         .fits = given == (tail != NOT_SHOWN && tail != typical ? NOT_SHOWN : typical),
         .explanation = "A better tail does not excuse a loss."},
        {.mistake = "tail_decided",
         .fits = given == (typical == NOT_SHOWN && tail == SLOWER ? SLOWER : right),
         .explanation = "The tail can veto a win, and changes no other verdict."},
        {.mistake = "vetoed_by_luck",
         .fits = given == (typical == FASTER && outcome->figures[TAIL].given.speedup < 1 ? NOT_SHOWN
                                                                                         : typical),
         .explanation = "Only a tail that is shown to be SLOWER vetoes a win."});
    if (given != right)
        diagnosis_note(diagnosis,
                       finding_of("wrong_verdict",
                                  "For %s, your typical.verdict is %s and your tail.verdict %s, so "
                                  "the verdict should be %s, but you gave %s.",
                                  outcome->figures[TYPICAL].study.text, name_of(typical),
                                  name_of(tail), name_of(right), name_of(given)));
}

/* Which clear changes of one figure went unreported. */
struct missed {
    bool win, loss;
};

/* The tail's own slips in significance are charged to its own check. */
static struct missed judge_figures(struct judge *judge, const struct outcome *outcomes,
                                   enum figure_kind kind)
{
    struct diagnosis significance = {0}, effect = {0};
    struct missed missed = {0};
    const char *id = kind == TAIL ? "tail" : "significance";
    for (const struct outcome *outcome = outcomes; outcome < outcomes + STUDY_COUNT; outcome++) {
        const struct figure *figure = &outcome->figures[kind];
        if (!outcome->as_planned)
            continue;
        bool by_effect = turns_on_the_effect(figure),
             is_missed = !by_effect && figure->given.verdict != figure->right.verdict;
        missed.win |= is_missed && figure->right.verdict == FASTER;
        missed.loss |= is_missed && figure->right.verdict == SLOWER;
        if (follows_from_wrong_evidence(figure) &&
            judge_waits_on(judge, by_effect ? "min_effect" : id, "evidence"))
            continue;
        if (by_effect)
            weigh_effect(&effect, figure);
        else
            weigh_significance(&significance, figure);
    }
    if (kind == TYPICAL || !judge_has_failed(judge, "significance"))
        finding_judge(judge, id, diagnosis_finding(&significance));
    if (missed.win && kind == TYPICAL)
        judge_waits_on(judge, "min_effect", "significance");
    else if (missed.loss && kind == TYPICAL)
        finding_judge_after(judge, "min_effect", diagnosis_finding(&effect), "significance");
    else if (!missed.win && !missed.loss)
        diagnosis_judge_after(judge, "min_effect", &effect, id);
    return missed;
}

void judge_verdicts(struct judge *judge, const struct outcome *outcomes)
{
    struct missed typical = judge_figures(judge, outcomes, TYPICAL),
                  tail = judge_figures(judge, outcomes, TAIL);
    struct diagnosis claim = {0};
    for (const struct outcome *outcome = outcomes; outcome < outcomes + STUDY_COUNT; outcome++)
        if (outcome->as_planned)
            weigh_claim(&claim, outcome);
    finding_judge(judge, "tail", diagnosis_finding(&claim));
    if (typical.win || tail.win || tail.loss)
        judge_waits_on(judge, "tail", "significance");
}
