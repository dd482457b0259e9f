/* Exercise 27. The p-values are compared with the formula under every set of slips, so that each
 * slip costs its own check. A set counts only if it gives all of them.
 *
 * They may follow the student's own u, but only where that is a real count with a known mistake in
 * it. Any u at all would let a constant through. */
#include "checks.h"

static const double tolerance = 1e-6;

struct outcome {
    const struct pair *pair;
    struct tally tally;
    double u; /* the right one */
    struct rank_test given;
};

/* One way to explain the p-values. */
struct account {
    bool found, by_own_u;
    unsigned slips;
};

static const struct {
    enum slip slip;
    const char *id, *mistake, *explanation;
} slips[] = {
    {.slip = ONE_SIDED,
     .id = "two_sided",
     .mistake = "one_sided",
     .explanation = "Yours counts one tail. A change in either direction would have caught your "
                    "eye, so both count."},
    {.slip = SIGNED_DISTANCE,
     .id = "two_sided",
     .mistake = "signed_distance",
     .explanation = "Your distance keeps its sign, so a u below the middle is never a surprise."},
    {.slip = NO_CONTINUITY,
     .id = "continuity",
     .mistake = "no_continuity",
     .explanation = "The 0.5 is missing from the distance. u moves in steps, and without it p "
                    "comes out too small."},
    {.slip = NEGATIVE_DISTANCE,
     .id = "continuity",
     .mistake = "negative_distance",
     .explanation = "Your distance went below 0."},
    {.slip = NO_TIES,
     .id = "ties",
     .mistake = "variance_uncorrected",
     .explanation = "The variance ignores the ties. Equal values leave u less room to vary."},
    {.slip = TIES_APART,
     .id = "ties",
     .mistake = "ties_counted_apart",
     .explanation =
         "The ties were counted in a and in b apart. Count each value over both together."},
    {.slip = WHOLE_TWELFTHS,
     .id = "ties",
     .mistake = "whole_number_division",
     .explanation = "In the variance, na * nb / 12 was divided as whole numbers, which throws the "
                    "fraction away."},
};

static struct long_phrase describe(const struct pair *pair)
{
    return finding_phrase("%s and %s", numbers_list(pair->a, pair->a_count).text,
                          numbers_list(pair->b, pair->b_count).text);
}

static bool is_all_equal(const struct outcome *outcome)
{
    return outcome->tally.ties == pow(outcome->tally.n, 3) - outcome->tally.n;
}

/* Returns true if u is right, or wrong by a known mistake. */
static bool judge_u(struct judge *judge, const struct outcome *outcomes)
{
    struct diagnosis diagnosis = {0};
    for (const struct outcome *outcome = outcomes; outcome < outcomes + PAIR_COUNT; outcome++) {
        static const char halves[] = "Each equal pair counts a half.";
        struct tally tally = outcome->tally;
        double given = outcome->given.u;
        DIAGNOSIS_WEIGH(
            &diagnosis,
            {.mistake = "ties_not_halved", .fits = given == tally.wins, .explanation = halves},
            {.mistake = "ties_not_halved",
             .fits = given == tally.wins + tally.equal_pairs,
             .explanation = halves},
            {.mistake = "wrong_side",
             .fits = given == tally.pairs - outcome->u,
             .explanation = "That counts the pairs in which b's value is the larger."},
            {.mistake = "smaller_side",
             .fits = given == fmin(outcome->u, tally.pairs - outcome->u),
             .explanation = "That is the smaller of the two sides' counts, as some books have it. "
                            "Here u is always a's."});
        if (given != outcome->u)
            diagnosis_note(&diagnosis,
                           finding_of("wrong_u",
                                      "For %s, a's value is the larger in %.0f of the %.0f pairs "
                                      "and equal in %.0f, so u is %s, but you gave %s.",
                                      describe(outcome->pair).text, tally.wins, tally.pairs,
                                      tally.equal_pairs, numbers_show(outcome->u).text,
                                      numbers_show(given).text));
    }
    return finding_judge(judge, "u", diagnosis_finding(&diagnosis)) || diagnosis.cause.explanation;
}

/* Where the variance would be 0, any p fits. */
static bool fits(const struct outcome *outcome, struct account account)
{
    double p =
        work_out(&outcome->tally, account.by_own_u ? outcome->given.u : outcome->u, account.slips)
            .p;
    return is_all_equal(outcome) || isnan(p) || fabs(outcome->given.p - p) <= tolerance;
}

/* The first pair that the account does not fit, or NULL. */
static const struct outcome *misfit(const struct outcome *outcomes, struct account account,
                                    bool with_ties)
{
    for (const struct outcome *outcome = outcomes; outcome < outcomes + PAIR_COUNT; outcome++)
        if ((with_ties || outcome->tally.ties == 0) && !fits(outcome, account))
            return outcome;
    return NULL;
}

/* A set of slips comes before any larger one that holds it, so none is named without need. */
static struct account find_account(const struct outcome *outcomes, bool u_is_a_count,
                                   bool with_ties)
{
    for (unsigned set = 0; set < SLIP_SETS; set++) {
        for (int by_own_u = 0; by_own_u <= u_is_a_count; by_own_u++) {
            struct account account = {.found = true, .by_own_u = by_own_u, .slips = set};
            if (!misfit(outcomes, account, with_ties))
                return account;
        }
    }
    return (struct account){0};
}

static struct finding wrong_p(const struct outcome *outcome)
{
    struct working right = work_out(&outcome->tally, outcome->u, 0);
    return finding_of("wrong_p",
                      "For %s, ties is %.0f, the variance %.6g and the distance %s, so p is %.7f, "
                      "but you gave %s.",
                      describe(outcome->pair).text, outcome->tally.ties, right.variance,
                      numbers_show(right.distance).text, right.p,
                      numbers_show(round(outcome->given.p * 1e7) / 1e7).text);
}

static void judge_p(struct judge *judge, const struct outcome *outcomes, bool u_is_a_count)
{
    struct account account = find_account(outcomes, u_is_a_count, true);
    bool with_ties = account.found;
    if (!with_ties)
        account = find_account(outcomes, u_is_a_count, false);
    if (!account.found) {
        const char *payer = u_is_a_count ? "two_sided" : "u";
        finding_judge(judge, payer, wrong_p(misfit(outcomes, account, false)));
        judge_waits_on(judge, "two_sided", payer);
        judge_waits_on(judge, "continuity", payer);
        judge_waits_on(judge, "ties", payer);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        struct account without = account;
        without.slips &= ~(unsigned)slips[i].slip;
        const struct outcome *shown = misfit(outcomes, without, with_ties);
        if (shown)
            judge_fail(judge, slips[i].id, slips[i].mistake, "%s %s", wrong_p(shown).message,
                       slips[i].explanation);
    }
    if (!with_ties) {
        account.by_own_u =
            u_is_a_count &&
            misfit(outcomes, (struct account){.by_own_u = true, .slips = account.slips}, false) ==
                NULL;
        finding_judge(judge, "ties", wrong_p(misfit(outcomes, account, true)));
    }
}

/* A p that is always 1 is right for equal values too, and earns nothing for it. */
static void judge_all_equal(struct judge *judge, const struct outcome *outcomes)
{
    bool tells_drawn_apart = false;
    for (size_t i = 0; i < PAIR_COUNT; i++) {
        const struct outcome *outcome = &outcomes[i];
        bool is_one = fabs(outcome->given.p - 1) <= tolerance;
        tells_drawn_apart |= i >= FIXED_PAIRS && !is_one;
        if (is_all_equal(outcome) && !is_one)
            judge_fail(judge, "all_equal", "all_equal",
                       "For %s, p is 1, but you gave %s. With every value equal the variance is 0, "
                       "so there is nothing to divide by "
                       "and no evidence. A coarse clock does this often.",
                       describe(outcome->pair).text, numbers_show(outcome->given.p).text);
    }
    if (!tells_drawn_apart)
        judge_waits_on(judge, "all_equal", "two_sided");
}

static struct long_phrase name_pair(const struct trial *trial, uint32_t step)
{
    return finding_phrase("for %s",
                          describe((const struct pair *)trial->input + step % PAIR_COUNT).text);
}

static void judge_answers(struct judge *judge, const struct pair *pairs,
                          const struct answer *answers)
{
    struct outcome outcomes[PAIR_COUNT];
    for (size_t i = 0; i < PAIR_COUNT; i++) {
        struct tally tally = tally_of(&pairs[i]);
        outcomes[i] = (struct outcome){.pair = &pairs[i],
                                       .tally = tally,
                                       .u = tally.wins + tally.equal_pairs / 2,
                                       .given = answers[i].test};
    }
    judge_p(judge, outcomes, judge_u(judge, outcomes));
    judge_all_equal(judge, outcomes);
    for (size_t i = 0; i < PAIR_COUNT; i++)
        finding_judge(
            judge, "u",
            finding_input_changed(answers[i].changed_input, "mann_whitney()", "its arrays"));
}

static void judge_test(struct judge *judge)
{
    struct pair *pairs = memory_new(PAIR_COUNT, sizeof *pairs);
    draw_pairs(judge, pairs);
    const struct run *run =
        judge_run(judge, &(struct trial){.function = "mann_whitney()",
                                         .checks = "u two_sided continuity ties all_equal",
                                         .input = pairs,
                                         .input_size = PAIR_COUNT * sizeof *pairs,
                                         .name_step = name_pair});
    if (run)
        judge_answers(judge, pairs, RUN_OUTPUTS(run, struct answer, PAIR_COUNT));
    free(pairs);
    judge_pass(judge, "u", "u counts the wins, and half of each tie");
    judge_pass(judge, "two_sided", "p counts both tails");
    judge_pass(judge, "continuity", "the distance is corrected by a half");
    judge_pass(judge, "ties", "the variance allows for ties");
    judge_pass(judge, "all_equal", "equal values throughout give a p of 1");
}

const struct grading grading = {
    .functions = {"mann_whitney"},
    .checks = {{"u", .points = 25},
               {"two_sided", .points = 25},
               {"continuity", .points = 15},
               {"ties", .points = 25},
               {"all_equal", .points = 10}},
    .judge = judge_test,
};
