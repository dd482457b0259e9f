/* Exercise 32: the plan, the evidence and the verdicts of each study. */
#include "grader/checks/exercise.h"
#include "grader/checks/rounds.h"
#include "protocol.h"

#include <sys/param.h>

static_assert(NOT_SHOWN == 0 && FASTER == 1 && SLOWER == 2, "as rounds_verdict counts them");

enum figure_kind {
    TYPICAL,
    TAIL,
    FIGURE_KINDS,
};

/* What one study's rounds say about the median or the p99, and what the student made of it. */
struct figure {
    const char *field; /* of struct claim */
    struct long_phrase study;
    struct plan plan;
    double old_ns[MAX_ROUNDS], new_ns[MAX_ROUNDS], ratios[MAX_ROUNDS];
    size_t wins, losses;
    struct evidence right, given;
};

struct outcome {
    bool as_planned; /* if not, the rest means nothing */
    struct figure figures[FIGURE_KINDS];
    enum verdict verdict; /* the student's */
};

/* The studies. Each fixed one is built so that one rule decides its verdict. */

/* So many rounds are won by that ratio, so many tied, and the rest lost by 1%. */
struct pattern {
    size_t wins, ties;
    double ratio;
};

struct design {
    struct plan plan;
    struct pattern typical, tail;
};

static const struct design designs[FIXED_STUDIES] = {
    /* {rounds, minimum effect}, then {wins, ties, ratio} for the median and for the p99 */
    {{12, 0.02}, {12, 0, 1.2}, {11, 0, 1.2}},   /* a clear win */
    {{12, 0.02}, {8, 0, 1.04}, {5, 0, 1.04}},   /* two copies of one program */
    {{5, 0.02}, {5, 0, 1.3}, {5, 0, 1.1}},      /* too few rounds to show anything */
    {{25, 0.02}, {25, 0, 1.01}, {25, 0, 1.01}}, /* a certain win that is too small */
    {{10, 0.02}, {10, 0, 1.25}, {10, 0, 0.33}}, /* a better median and a worse tail */
    {{10, 0.02}, {5, 0, 1.01}, {10, 0, 2}},     /* the same median and a better tail */
    {{9, 0.02}, {9, 0, 0.8}, {9, 0, 0.8}},      /* a clear loss */
    {{11, 0.02}, {7, 4, 1.1}, {0, 11, 1}},      /* a win with tied rounds */
    {{8, 0.02}, {0, 0, 1}, {4, 0, 1.01}},       /* a certain loss that is too small */
    {{1, 0.02}, {1, 0, 2}, {1, 0, 2}},          /* a single round */
    {{10, 0.25}, {10, 0, 1.1}, {5, 0, 1.01}},   /* a win under a large minimum */
    {{10, 0.25}, {10, 0, 0.78}, {5, 0, 1.01}},  /* a loss just over a large minimum */
    {{10, 0.02}, {10, 0, 0.8}, {10, 0, 2}},     /* a worse median and a better tail */
    {{10, 0.02}, {5, 0, 1.01}, {10, 0, 0.5}},   /* the same median and a worse tail */
    {{10, 0.02}, {10, 0, 1.25}, {4, 0, 1.1}},   /* a tail that lost by luck */
    {{25, 0.02}, {13, 0, 1.1}, {18, 0, 1.1}},   /* as even as can be */
    {{24, 0.02}, {17, 0, 1.1}, {13, 7, 1.1}},   /* just not significant */
    {{25, 0.02}, {25, 0, 1.2}, {15, 0, 1.1}},   /* a tail that won by luck, over many rounds */
    {{6, 1}, {6, 0, 2}, {6, 0, 2}},             /* a win exactly on the minimum */
    {{6, 1}, {6, 0, 0.5}, {6, 0, 0.5}},         /* a loss exactly on the minimum */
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

static void draw_ratios(struct bl_random *random, struct pattern pattern, struct plan plan,
                        double *ratios)
{
    /* A wobble sets the rounds apart, unless they are to lie exactly on a minimum of 100%. */
    for (size_t i = 0; i < plan.rounds; i++) {
        double wobble = plan.min_effect == 1 ? 1 : bl_random_between(random, 0.998, 1.002);
        bool is_win = i < pattern.wins, is_tie = !is_win && i < pattern.wins + pattern.ties;
        ratios[i] = is_tie ? 1 : (is_win ? pattern.ratio : 0.99) * wobble;
    }
    bl_random_shuffle(random, ratios, plan.rounds, sizeof *ratios);
}

static void write_study(struct bl_random *random, const struct design *design, double unit_ns,
                        struct study *study)
{

    double typical[MAX_ROUNDS], tail[MAX_ROUNDS];
    draw_ratios(random, design->typical, design->plan, typical);
    draw_ratios(random, design->tail, design->plan, tail);
    *study = (struct study){.plan = design->plan};
    for (size_t i = 0; i < design->plan.rounds; i++) {
        double drifted_ns = unit_ns * (1000 + 60 * (double)i);
        study->readings[0][i] = (struct reading){drifted_ns, 3 * drifted_ns};
        study->readings[1][i] = (struct reading){drifted_ns / typical[i], 3 * drifted_ns / tail[i]};
    }
}

static void draw_studies(struct judge *judge, struct study *studies)
{
    for (size_t i = 0; i < FIXED_STUDIES; i++)
        write_study(judge_random(judge), &designs[i], 1, &studies[i]);
    struct bl_random *random = judge_source_random(judge);
    for (size_t i = FIXED_STUDIES; i < STUDY_COUNT; i++) {
        struct design design = draw_design(random, i == FIXED_STUDIES);
        write_study(random, &design, drawing_unit(random), &studies[i]);
    }
}

/* The verdicts. A figure's verdict is charged to the rule that decides it: the
 * minimum effect if p is under its limit and the effect is small or near the minimum, and otherwise
 * significance. The claim's verdict is judged by the student's own two, and is charged to the tail.
 *
 * To say NOT_SHOWN throughout would meet all but one of those rules, so the others wait until clear
 * changes are reported. */

static struct finding wrong_verdict(const struct figure *figure)
{
    if (figure->given.verdict == figure->right.verdict)
        return NO_FINDING;
    return finding_of(
        "wrong_verdict",
        "For %s, the speed-up is %.4g and p is %.3g, so %s.verdict should be %s, but you gave %s.",
        figure->study.text, figure->right.speedup, figure->right.p, figure->field,
        rounds_verdict_name(figure->right.verdict), rounds_verdict_name(figure->given.verdict));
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
           given.verdict == rounds_verdict(given.p < SIGNIFICANCE, given.speedup, least, least);
}

static void weigh_significance(struct diagnosis *diagnosis, const struct figure *figure)
{
    enum verdict given = figure->given.verdict;
    double speedup = figure->right.speedup, least = 1 + figure->plan.min_effect,
           over_one = nextafter(1, 2);
    DIAGNOSIS_WEIGH(
        diagnosis,
        CAUSE("win_in_an_a_a_test", "Your verdicts ignore p, so luck passes for a change.",
              given == rounds_verdict(true, speedup, least, least),
              given == rounds_verdict(true, speedup, over_one, over_one),
              given == rounds_verdict(true, speedup, over_one, INFINITY)),
        CAUSE("loss_hidden", "No loss is ever reported. Losses go by the same rule as wins.",
              given == rounds_verdict(figure->right.p < SIGNIFICANCE, speedup, least, INFINITY)));
    diagnosis_note(diagnosis, wrong_verdict(figure));
}

static void weigh_effect(struct diagnosis *diagnosis, const struct figure *figure)
{
    enum verdict given = figure->given.verdict;
    double speedup = figure->right.speedup, least = 1 + figure->plan.min_effect,
           over = nextafter(least, INFINITY);
    DIAGNOSIS_WEIGH(diagnosis,
                    CAUSE("trivial_win",
                          "Your verdicts ignore the minimum effect. A change can be certain, and "
                          "still smaller than what you decided beforehand would matter.",
                          given == rounds_verdict(true, speedup, 1, 1),
                          given == rounds_verdict(true, speedup, 1, INFINITY)),
                    CAUSE("trivial_loss", "The minimum effect holds for losses too.",
                          given == rounds_verdict(true, speedup, least, 1)),
                    CAUSE("plan_ignored",
                          "Your minimum effect is always 2%. Take it from the plan.",
                          given == rounds_verdict(true, speedup, 1.02, 1.02)),
                    CAUSE("loss_understated",
                          "Your losses need a speed-up under 1 - min_effect. It is 1 / speedup "
                          "that must reach 1 + min_effect.",
                          given == rounds_verdict(true, speedup, least, 1 / fmax(2 - least, 0))),
                    CAUSE("on_the_limit", "An effect of exactly the minimum counts.",
                          given == rounds_verdict(true, speedup, over, over)));
    diagnosis_note(diagnosis, wrong_verdict(figure));
}

static void weigh_claim(struct diagnosis *diagnosis, const struct outcome *outcome)
{
    enum verdict typical = outcome->figures[TYPICAL].given.verdict,
                 tail = outcome->figures[TAIL].given.verdict, given = outcome->verdict;
    enum verdict right = typical == FASTER && tail == SLOWER ? NOT_SHOWN : typical;
    DIAGNOSIS_WEIGH(
        diagnosis,
        CAUSE("worse_tail_hidden", "A better median must not hide a worse tail.", given == typical),
        CAUSE("tail_granted_a_win", "The tail can veto a win, but never grant one.",
              given == (typical == NOT_SHOWN && tail == FASTER ? FASTER : right)),
        CAUSE("tail_excused_a_loss", "A better tail does not excuse a loss.",
              given == (tail != NOT_SHOWN && tail != typical ? NOT_SHOWN : typical)),
        CAUSE("tail_decided", "The tail can veto a win, and changes no other verdict.",
              given == (typical == NOT_SHOWN && tail == SLOWER ? SLOWER : right)),
        CAUSE("vetoed_by_luck", "Only a tail that is shown to be SLOWER vetoes a win.",
              given == (typical == FASTER && outcome->figures[TAIL].given.speedup < 1 ? NOT_SHOWN
                                                                                      : typical)));
    if (given != right)
        diagnosis_wrong(diagnosis, "wrong_verdict",
                        "For %s, your typical.verdict is %s and your tail.verdict %s, so the "
                        "verdict should be %s, but you gave %s.",
                        outcome->figures[TYPICAL].study.text, rounds_verdict_name(typical),
                        rounds_verdict_name(tail), rounds_verdict_name(right),
                        rounds_verdict_name(given));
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
        diagnosis_judge(judge, id, &significance);
    if (missed.win && kind == TYPICAL)
        judge_waits_on(judge, "min_effect", "significance");
    else if (missed.loss && kind == TYPICAL)
        finding_judge_after(judge, "min_effect", diagnosis_finding(&effect), "significance");
    else if (!missed.win && !missed.loss)
        diagnosis_judge_after(judge, "min_effect", &effect, id);
    return missed;
}

/* The speed-up and the p of each figure in exercise 32. */

static const double p_tolerance = 1e-6;

/* The chance of at most that many heads. */
static double at_most(size_t heads, size_t tosses)
{
    double ways = 1, sum = 0;
    for (size_t k = 0; k <= heads; k++) {
        sum += ways;
        ways = ways * (double)(tosses - k) / (double)(k + 1);
    }
    return ldexp(sum, -(int)tosses);
}

static double sign_test(size_t wins, size_t losses)
{
    return fmin(1, 2 * at_most(MIN(wins, losses), wins + losses));
}

/* It wraps from 21 on, as the student's would, and is never 0 up to MAX_ROUNDS. */
static uint64_t factorial(size_t n)
{
    return n > 1 ? n * factorial(n - 1) : 1;
}

static double sign_test_by_factorials(size_t wins, size_t losses)
{
    size_t tosses = wins + losses;
    double sum = 0;
    for (size_t k = 0; k <= MIN(wins, losses); k++) {
        uint64_t ways = factorial(tosses) / (factorial(k) * factorial(tosses - k));
        sum += (double)ways;
    }
    return fmin(1, ldexp(2 * sum, -(int)tosses));
}

static void read_figure(const struct study *study, enum figure_kind kind, struct figure *figure)
{
    *figure = (struct figure){.field = kind == TAIL ? "tail" : "typical", .plan = study->plan};
    for (size_t i = 0; i < study->plan.rounds; i++) {
        struct reading old = study->readings[0][i], new = study->readings[1][i];
        figure->old_ns[i] = kind == TAIL ? old.p99_ns : old.median_ns;
        figure->new_ns[i] = kind == TAIL ? new.p99_ns : new.median_ns;
        figure->ratios[i] = figure->old_ns[i] / figure->new_ns[i];
        figure->wins += figure->ratios[i] > 1;
        figure->losses += figure->ratios[i] < 1;
    }
    figure->study = finding_phrase(
        "a version whose %s won %zu and lost %zu of %s, with a minimum effect of %g%%",
        kind == TAIL ? "p99" : "median", figure->wins, figure->losses,
        AS_MANY(study->plan.rounds, "round"), study->plan.min_effect * 100);
    double speedup = bl_median(figure->ratios, study->plan.rounds),
           least = 1 + study->plan.min_effect;
    double p = sign_test(figure->wins, figure->losses);
    figure->right =
        (struct evidence){.speedup = speedup,
                          .p = p,
                          .verdict = rounds_verdict(p < SIGNIFICANCE, speedup, least, least)};
}

static void weigh_speedup(struct diagnosis *diagnosis, const struct figure *figure)
{
    double given = figure->given.speedup;
    rounds_weigh_speedup(diagnosis, figure->old_ns, figure->new_ns, figure->plan.rounds, given);
    if (!numbers_within(given, figure->right.speedup, 1e-9))
        diagnosis_wrong(diagnosis, "wrong_speedup",
                        "For %s, %s.speedup is %.10g, the median of the rounds' ratios old / new, "
                        "but you gave %.10g.",
                        figure->study.text, figure->field, figure->right.speedup, given);
}

static bool p_is(const struct figure *figure, double p)
{
    return fabs(figure->given.p - p) <= p_tolerance;
}

static void weigh_p(struct diagnosis *diagnosis, const struct figure *figure)
{
    size_t wins = figure->wins, losses = figure->losses, n = figure->plan.rounds,
           k = MIN(wins, losses);
    double one_side = at_most(k, wins + losses);
    DIAGNOSIS_WEIGH(
        diagnosis,
        CAUSE(NULL, "That is one side. A loss as large would have caught your eye too.",
              p_is(figure, one_side)),
        CAUSE(NULL, "It is never more than 1.", p_is(figure, 2 * one_side)),
        CAUSE(NULL, "That keeps the tied rounds in. They are left out of the sign test.",
              p_is(figure, sign_test(wins, n - wins)), p_is(figure, sign_test(n - losses, losses)),
              p_is(figure, fmin(1, 2 * at_most(k, n)))),
        CAUSE(
            NULL,
            "That is the share of the rounds that were lost, which is not the chance of anything.",
            p_is(figure, (double)losses / (double)n)),
        CAUSE(NULL, "That is what factorials give in 64 bits, where 21! already overflows.",
              p_is(figure, sign_test_by_factorials(wins, losses))));
    if (!p_is(figure, figure->right.p))
        diagnosis_wrong(diagnosis, "wrong_p",
                        "For %s, m is %zu and k is %zu, so %s.p is %.6g, but you gave %.6g.",
                        figure->study.text, wins + losses, k, figure->field, figure->right.p,
                        figure->given.p);
}

/* Each takes the outcome of every study. The verdicts come after the evidence. */
static void judge_evidence(struct judge *judge, const struct outcome *outcomes)
{
    for (enum figure_kind kind = 0; kind < FIGURE_KINDS; kind++) {
        struct diagnosis speedup = {0}, p = {0};
        for (const struct outcome *outcome = outcomes; outcome < outcomes + STUDY_COUNT;
             outcome++) {
            if (outcome->as_planned) {
                weigh_speedup(&speedup, &outcome->figures[kind]);
                weigh_p(&p, &outcome->figures[kind]);
            }
        }
        diagnosis_judge(judge, "evidence", &speedup);
        diagnosis_judge(judge, "evidence", &p);
    }
}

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
        CAUSE(NULL,
              "That is twice the plan in every study, whatever it shows. One call of a version "
              "gives both its median and its p99.",
              old == 2 * planned && new == 2 * planned),
        CAUSE(NULL,
              "You keep to the plan whenever it shows a win, and go on only when it does not. That "
              "finds a win in the end, even between two copies of one program.",
              old == new && (is_win ? old == planned : old >= planned)));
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

            outcome->figures[kind].given = kind == TAIL ? claim->tail : claim->typical;
        }
        outcome->verdict = claim->verdict;
        struct rounds rounds = rounds_read(run, i);
        outcome->as_planned = !rounds_miscounted(rounds, studies[i].plan.rounds).mistake;
        weigh_count(&count, rounds, outcome);
        order = finding_first(order, rounds_unpaired(rounds));
        order = finding_first(order, rounds_lopsided(rounds));
    }
    diagnosis_judge(judge, "fixed_plan", &count);
    finding_judge(judge, "fixed_plan", order);
}

static struct long_phrase name_study(const struct trial *trial, uint32_t step)
{
    return finding_phrase("with rounds = %zu", TRIAL_CASE(trial, struct study, step).plan.rounds);
}

static void judge_claims(struct judge *judge)
{
    struct study studies[STUDY_COUNT];
    draw_studies(judge, studies);
    const struct run *run =
        judge_run(judge, &(struct trial){TRIAL_INPUT(studies), .name_step = name_study});
    if (!run)
        return;

    SCOPED struct outcome *outcomes = memory_new(STUDY_COUNT, sizeof *outcomes);
    read_outcomes(judge, run, studies, outcomes);
    judge_evidence(judge, outcomes);
    struct missed typical = judge_figures(judge, outcomes, TYPICAL),
                  tail = judge_figures(judge, outcomes, TAIL);
    struct diagnosis claim = {0};
    for (const struct outcome *outcome = outcomes; outcome < outcomes + STUDY_COUNT; outcome++)
        if (outcome->as_planned)
            weigh_claim(&claim, outcome);
    diagnosis_judge(judge, "tail", &claim);
    if (typical.win || tail.win || tail.loss)
        judge_waits_on(judge, "tail", "significance");

    /* Two clear wins show how the evidence is worked out. The verdicts need every study. */
    if (!outcomes[0].as_planned || !outcomes[FIXED_STUDIES].as_planned)
        judge_waits_on(judge, "evidence", "fixed_plan");
    for (size_t i = 0; i < STUDY_COUNT; i++)
        if (!outcomes[i].as_planned)
            judge_waits_on(judge, "significance min_effect tail", "fixed_plan");
}

const struct grading grading = {
    .functions = {"defend"},
    .checks = {{"fixed_plan", .points = 25,
                .pass = "the planned rounds were run, paired and balanced, and no more"},
               {"evidence", .points = 25, .pass = "both figures come with their speed-up and p"},
               {"significance", .points = 20,
                .pass = "luck was not taken for a change, nor a change for luck"},
               {"min_effect", .points = 15, .pass = "a change too small to matter was not claimed"},
               {"tail", .points = 15, .pass = "a worse tail vetoed a better median"}},
    .judge = judge_claims,
};
