/* Exercise 27. The p-values are compared with the formula under every set of slips, so that each
 * slip costs its own check. A set counts only if it gives all of them.
 *
 * They may follow the student's own u, but only where that is a real count with a known mistake in
 * it. Any u at all would let a constant through. */
#include "grader/checks/exercise.h"
#include "protocol.h"

/* Ways to get p wrong, which may come together. */
enum slip {
    ONE_SIDED = 1 << 0,
    SIGNED_DISTANCE = 1 << 1,
    NO_CONTINUITY = 1 << 2,
    NEGATIVE_DISTANCE = 1 << 3,
    NO_TIES = 1 << 4,
    TIES_APART = 1 << 5,
    WHOLE_TWELFTHS = 1 << 6,
    SLIP_SETS = 1 << 7,
};

/* What the header's formula needs to know of a pair. */
struct tally {
    double wins, equal_pairs, pairs, n;
    double ties, ties_apart; /* over a and b together, and over each alone */
};

struct working {
    double variance, distance, p;
};

/* The pairs, and the header's formula with and without slips. */

static void write_fixed(struct pair *pairs)
{
    /* Each side ends at a 0. */
    static const double given[][2][6] = {
        {{19, 22, 16, 29, 24}, {20, 11, 17, 12}},
        {{1, 2, 3, 4, 5}, {3, 4, 5, 6, 7}},
        {{1, 2, 3}, {4, 5, 6, 7}},
        {{1, 4}, {2, 3}},
        {{2}, {1}},
        {{115, 114, 115, 115, 115}, {78.8, 78.8, 78.8, 78.8, 78.8}},
        {{0.3, 0.1, 0.3, 0.4}, {0.2, 0.3, 0.1}},
        {{7, 7, 7}, {7, 7}},
        {{3}, {1, 2}},
        /* No ties, except in floats or to an equality with a tolerance. */
        {{1.0000000005, 1.0000000002, 1.0000000006}, {1.0000000003, 1.0000000001, 1.0000000004}},
    };
    for (size_t i = 0; i < COUNT_OF(given); i++) {
        pairs[i].a_count = numbers_copy_until_zero(pairs[i].a, given[i][0]);
        pairs[i].b_count = numbers_copy_until_zero(pairs[i].b, given[i][1]);
    }
    struct pair *largest = &pairs[COUNT_OF(given)];
    largest->a_count = largest->b_count = MAX_VALUES;
    for (size_t k = 0; k < MAX_VALUES; k++) {
        largest->a[k] = k % 5 == 0 ? 1 : 0;
        largest->b[k] = k % 6 == 0 ? 1 : 0;
    }
}

/* Some have no ties, some many, and the first nothing else. a is shifted by about as much as the
 * test can see, so that p is neither 0 nor 1. */
static void write_drawn(struct bl_random *random, size_t index, struct pair *pair)
{
    pair->a_count = drawing_size(random, 3, 200);
    pair->b_count = drawing_size(random, 3, 200);
    uint64_t choices = index == 0 ? 1 : index % 2 ? 1000000000 : drawing_whole(random, 3, 30);
    uint64_t shift = index == 0 ? 0 : bl_random_below(random, choices / 5 + 2);
    double unit = drawing_unit(random) * bl_random_between(random, 1, 2);
    for (size_t k = 0; k < pair->a_count; k++)
        pair->a[k] = unit * (double)(1 + shift + bl_random_below(random, choices));
    for (size_t k = 0; k < pair->b_count; k++)
        pair->b[k] = unit * (double)(1 + bl_random_below(random, choices));
}

/* Sorts the values. A run of t equal ones adds t^3 - t, and so its k-th adds 3k(k - 1). */
static double sort_for_ties(double *values, size_t count)
{
    bl_sort(values, count);
    double ties = 0;
    for (size_t i = 1, before = 0; i < count; i++) {
        before = values[i] == values[i - 1] ? before + 1 : 0;
        ties += 3 * (double)(before * (before + 1));
    }
    return ties;
}

static struct tally tally_of(const struct pair *pair)
{
    size_t a_count = pair->a_count, b_count = pair->b_count;
    double all[2 * MAX_VALUES], *a = all, *b = all + a_count;
    memcpy(a, pair->a, a_count * sizeof *all);
    memcpy(b, pair->b, b_count * sizeof *all);
    struct tally tally = {.pairs = (double)(a_count * b_count), .n = (double)(a_count + b_count)};
    tally.ties_apart = sort_for_ties(a, a_count) + sort_for_ties(b, b_count);
    for (size_t i = 0, below = 0, not_above = 0; i < a_count; i++) {
        while (below < b_count && b[below] < a[i])
            below++;
        while (not_above < b_count && b[not_above] <= a[i])
            not_above++;
        tally.wins += (double)below;
        tally.equal_pairs += (double)(not_above - below);
    }
    tally.ties = sort_for_ties(all, a_count + b_count);
    return tally;
}

/* The header's formula for that u, with a set of slips. p is NAN if the variance is 0. */
static struct working work_out(const struct tally *tally, double u, unsigned slips)
{
    double n = tally->n,
           twelfths = slips & WHOLE_TWELFTHS ? floor(tally->pairs / 12) : tally->pairs / 12;
    double ties = slips & NO_TIES ? 0 : slips & TIES_APART ? tally->ties_apart : tally->ties;
    double offset = slips & SIGNED_DISTANCE ? u - tally->pairs / 2 : fabs(u - tally->pairs / 2);
    struct working working = {.variance = twelfths * (n + 1 - ties / (n * (n - 1))),
                              .distance = offset - (slips & NO_CONTINUITY ? 0 : 0.5)};
    if (!(slips & NEGATIVE_DISTANCE))
        working.distance = fmax(working.distance, 0);
    double both_tails = erfc(working.distance / sqrt(2 * working.variance));
    working.p = working.variance > 0 ? both_tails / (slips & ONE_SIDED ? 2 : 1) : NAN;
    return working;
}

static const double tolerance = 1e-6;

struct outcome {
    const struct pair *pair;
    struct tally tally;
    double u; /* the right one */
    struct rank_test given;
};

/* One way to explain the p-values. */
struct account {
    const struct outcome *outcomes;
    bool with_ties; /* it explains the pairs that have ties too */
    bool by_own_u;
    unsigned slips;
};

static struct long_phrase describe(const struct pair *pair)
{
    return finding_phrase("%s and %s", AS_LIST(pair->a, pair->a_count),
                          AS_LIST(pair->b, pair->b_count));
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
        struct tally tally = outcome->tally;
        double given = outcome->given.u;
        DIAGNOSIS_WEIGH(&diagnosis,
                        CAUSE("ties_not_halved", "Each equal pair counts a half.",
                              given == tally.wins, given == tally.wins + tally.equal_pairs),
                        CAUSE("wrong_side",
                              "That counts the pairs in which b's value is the larger.",
                              given == tally.pairs - outcome->u),
                        CAUSE("smaller_side",
                              "That is the smaller of the two sides' counts, as some books have "
                              "it. Here u is always a's.",
                              given == fmin(outcome->u, tally.pairs - outcome->u)));
        if (given != outcome->u)
            diagnosis_wrong(&diagnosis, "wrong_u",
                            "For %s, a's value is the larger in %.0f of the %.0f pairs and equal "
                            "in %.0f, so u is %s, but you gave %s.",
                            describe(outcome->pair).text, tally.wins, tally.pairs,
                            tally.equal_pairs, AS_NUMBER(outcome->u), AS_NUMBER(given));
    }
    return diagnosis_judge(judge, "u", &diagnosis) || diagnosis.cause.explanation;
}

/* The first pair that the account does not fit, or NULL. Where the variance would be 0, any p fits.
 */
static const struct outcome *misfit(struct account account)
{
    for (size_t i = 0; i < PAIR_COUNT; i++) {
        const struct outcome *outcome = &account.outcomes[i];
        double u = account.by_own_u ? outcome->given.u : outcome->u;
        double p = work_out(&outcome->tally, u, account.slips).p;
        bool fits = is_all_equal(outcome) || isnan(p) || fabs(outcome->given.p - p) <= tolerance;
        if (!fits && (account.with_ties || outcome->tally.ties == 0))
            return outcome;
    }
    return NULL;
}

/* A set of slips comes before any larger one that holds it, so none is named without need. */
static bool find_slips(struct account *account, bool u_is_a_count)
{
    for (account->slips = 0; account->slips < SLIP_SETS; account->slips++) {
        account->by_own_u = false;
        if (!misfit(*account))
            return true;
        account->by_own_u = true;
        if (u_is_a_count && !misfit(*account))
            return true;
    }
    return false;
}

static struct finding wrong_p(const struct outcome *outcome)
{
    struct working right = work_out(&outcome->tally, outcome->u, 0);
    return finding_of("wrong_p",
                      "For %s, ties is %.0f, the variance %.6g and the distance %s, so p is %.7f, "
                      "but you gave %s.",
                      describe(outcome->pair).text, outcome->tally.ties, right.variance,
                      AS_NUMBER(right.distance), right.p,
                      AS_NUMBER(round(outcome->given.p * 1e7) / 1e7));
}

/* Fails the check if the account needs that slip. */
static void charge(struct judge *judge, struct account account, enum slip slip, const char *id,
                   const char *mistake, const char *explanation)
{
    account.slips &= ~(unsigned)slip;
    const struct outcome *shown = misfit(account);
    if (shown)
        judge_fail(judge, id, mistake, "%s %s", wrong_p(shown).message, explanation);
}

static void judge_p(struct judge *judge, const struct outcome *outcomes, bool u_is_a_count)
{
    struct account account = {.outcomes = outcomes, .with_ties = true};
    account.with_ties = find_slips(&account, u_is_a_count);
    if (!account.with_ties && !find_slips(&account, u_is_a_count)) {
        struct finding seen = wrong_p(misfit((struct account){.outcomes = outcomes}));
        finding_judge_before(judge, u_is_a_count ? "two_sided" : "u", seen,
                             "two_sided continuity ties");
        return;
    }
    charge(judge, account, ONE_SIDED, "two_sided", "one_sided",
           "Yours counts one tail. A change in either direction would have caught your eye, so "
           "both count.");
    charge(judge, account, SIGNED_DISTANCE, "two_sided", "signed_distance",
           "Your distance keeps its sign, so a u below the middle is never a surprise.");
    charge(judge, account, NO_CONTINUITY, "continuity", "no_continuity",
           "The 0.5 is missing from the distance. u moves in steps, and without it p comes out too "
           "small.");
    charge(judge, account, NEGATIVE_DISTANCE, "continuity", "negative_distance",
           "Your distance went below 0.");
    charge(judge, account, NO_TIES, "ties", "variance_uncorrected",
           "The variance ignores the ties. Equal values leave u less room to vary.");
    charge(judge, account, TIES_APART, "ties", "ties_counted_apart",
           "The ties were counted in a and in b apart. Count each value over both together.");
    charge(judge, account, WHOLE_TWELFTHS, "ties", "whole_number_division",
           "In the variance, na * nb / 12 was divided as whole numbers, which throws the fraction "
           "away.");
    if (!account.with_ties) {
        struct account own = {.outcomes = outcomes, .by_own_u = true, .slips = account.slips};
        account.by_own_u = u_is_a_count && !misfit(own);
        account.with_ties = true;
        finding_judge(judge, "ties", wrong_p(misfit(account)));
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
            judge_fail(
                judge, "all_equal", "all_equal",
                "For %s, p is 1, but you gave %s. With every value equal the variance is 0, so "
                "there is nothing to divide by and no evidence. A coarse clock does this often.",
                describe(outcome->pair).text, AS_NUMBER(outcome->given.p));
    }
    if (!tells_drawn_apart)
        judge_waits_on(judge, "all_equal", "two_sided");
}

static struct long_phrase name_pair(const struct trial *trial, uint32_t step)
{
    return finding_phrase("for %s", describe(&TRIAL_CASE(trial, struct pair, step)).text);
}

static void judge_test(struct judge *judge)
{
    SCOPED struct pair *pairs = memory_new(PAIR_COUNT, sizeof *pairs);
    write_fixed(pairs);
    for (size_t i = FIXED_PAIRS; i < PAIR_COUNT; i++)
        write_drawn(judge_source_random(judge), i - FIXED_PAIRS, &pairs[i]);
    const struct run *run =
        judge_run(judge, &(struct trial){TRIAL_INPUTS(pairs, PAIR_COUNT), .name_step = name_pair});
    if (!run)
        return;
    const struct answer *answers = RUN_OUTPUTS(run, struct answer, PAIR_COUNT);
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
        finding_judge_input(judge, "u", answers[i].changed_input, "mann_whitney()", "its arrays");
}

const struct grading grading = {
    .functions = {"mann_whitney"},
    .checks = {{"u", .points = 25, .pass = "u counts the wins, and half of each tie"},
               {"two_sided", .points = 25, .pass = "p counts both tails"},
               {"continuity", .points = 15, .pass = "the distance is corrected by a half"},
               {"ties", .points = 25, .pass = "the variance allows for ties"},
               {"all_equal", .points = 10, .pass = "equal values throughout give a p of 1"}},
    .judge = judge_test,
};
