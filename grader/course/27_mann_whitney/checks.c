/* Exercise 27. A wrong p is compared with the formula under every combination of three slips, so
 * that each slip costs its own check. */
#include "grader/checks/exercise.h"
#include "harness/mann_whitney.h"
#include "protocol.h"

enum {
    ONE_SIDED = 1,
    NO_CONTINUITY = 2,
    NO_TIES = 4,
    ALL_SLIPS = 7,
};

static const double tolerance = 1e-6;

static void draw_pairs(struct bl_random *random, struct pair *pairs)
{
    pairs[0] =
        (struct pair){.a_count = 5, .b_count = 4, .a = {19, 22, 16, 29, 24}, .b = {20, 11, 17, 12}};
    pairs[1] =
        (struct pair){.a_count = 5, .b_count = 5, .a = {1, 2, 3, 4, 5}, .b = {3, 4, 5, 6, 7}};
    pairs[2] = (struct pair){.a_count = 3, .b_count = 4, .a = {1, 2, 3}, .b = {4, 5, 6, 7}};
    pairs[3] = (struct pair){.a_count = 2, .b_count = 2, .a = {1, 4}, .b = {2, 3}};
    pairs[4] = (struct pair){.a_count = 1, .b_count = 1, .a = {2}, .b = {1}};
    pairs[5] = (struct pair){.a_count = 5,
                             .b_count = 5,
                             .a = {115, 114, 115, 115, 115},
                             .b = {78.8, 78.8, 78.8, 78.8, 78.8}};
    pairs[6] =
        (struct pair){.a_count = 4, .b_count = 3, .a = {0.3, 0.1, 0.3, 0.4}, .b = {0.2, 0.3, 0.1}};
    pairs[7] = (struct pair){.a_count = 3, .b_count = 2, .a = {7, 7, 7}, .b = {7, 7}};
    static const struct {
        size_t a_count, b_count;
        uint64_t choices;
    } shapes[] = {{.a_count = 30, .b_count = 41, .choices = 1000000},
                  {.a_count = 25, .b_count = 25, .choices = 8},
                  {.a_count = MAX_VALUES, .b_count = MAX_VALUES}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        struct pair *pair = &pairs[8 + i];
        pair->a_count = shapes[i].a_count;
        pair->b_count = shapes[i].b_count;
        for (size_t k = 0; k < MAX_VALUES; k++) {
            pair->a[k] =
                shapes[i].choices ? (double)bl_random_below(random, shapes[i].choices) : k % 5 == 0;
            pair->b[k] =
                shapes[i].choices ? (double)bl_random_below(random, shapes[i].choices) : k % 6 == 0;
        }
    }
}

static double tie_sum(const struct pair *pair)
{
    double all[2 * MAX_VALUES], ties = 0;
    size_t n = pair->a_count + pair->b_count;
    memcpy(all, pair->a, pair->a_count * sizeof *all);
    memcpy(all + pair->a_count, pair->b, pair->b_count * sizeof *all);
    bl_sort(all, n);
    for (size_t i = 1, before = 0; i < n; i++) {
        before = all[i] == all[i - 1] ? before + 1 : 0;
        ties += 3 * (double)(before * (before + 1));
    }
    return ties;
}

static double p_with(const struct pair *pair, double u, double ties, unsigned slips)
{
    double pairs = (double)(pair->a_count * pair->b_count);
    double n = (double)(pair->a_count + pair->b_count);
    double variance = pairs / 12 * (n + 1 - (slips & NO_TIES ? 0 : ties / (n * (n - 1))));
    double distance = fmax(fabs(u - pairs / 2) - (slips & NO_CONTINUITY ? 0 : 0.5), 0);
    return erfc(distance / sqrt(2 * variance)) / (slips & ONE_SIDED ? 2 : 1);
}

static void judge_p(struct judge *judge, const struct pair *pair, struct rank_test given,
                    const char *seen)
{
    double ties = tie_sum(pair);
    unsigned slips = 0;
    while (slips <= ALL_SLIPS && !(fabs(given.p - p_with(pair, given.u, ties, slips)) <= tolerance))
        slips++;
    if (slips > ALL_SLIPS) {
        judge_fail_all(judge, ties > 0 ? "ties" : "two_sided continuity ties", "wrong_p", seen);
        return;
    }
    if (slips & ONE_SIDED)
        judge_fail(judge, "two_sided", "one_sided",
                   "%s Yours counts one tail. A change in either direction would have caught your "
                   "eye, so both count.",
                   seen);
    if (slips & NO_CONTINUITY)
        judge_fail(judge, "continuity", "no_continuity",
                   "%s The 0.5 is missing from the distance. u moves in steps, and without it p "
                   "comes out too small.",
                   seen);
    if (slips & NO_TIES)
        judge_fail(judge, "ties", "variance_uncorrected",
                   "%s The variance ignores the ties. Equal values leave u less room to vary.",
                   seen);
}

static void judge_pair(struct judge *judge, const struct pair *pair, struct answer answer)
{
    struct bl_u_test right = bl_mann_whitney_normal(pair->a, pair->a_count, pair->b, pair->b_count);
    struct rank_test given = answer.test;
    struct finding sets =
        finding_of("", "For %s and %s,", numbers_list(pair->a, pair->a_count).text,
                   numbers_list(pair->b, pair->b_count).text);
    if (answer.changed_input)
        judge_fail(judge, "u", "input_changed", "mann_whitney() changed the caller's values.");
    if (given.u != right.u)
        judge_fail(judge, "u", tie_sum(pair) > 0 ? "ties_not_halved" : "wrong_u",
                   "%s u is %s, but you gave %s. Count 1 for each pair in which a's value is the "
                   "larger, and "
                   "a half for each equal pair.",
                   sets.message, numbers_show(right.u).text, numbers_show(given.u).text);
    if (fabs(given.p - right.p) <= tolerance)
        return;
    struct finding seen = finding_of("", "%s p is %.7f, but you gave %s.", sets.message, right.p,
                                     numbers_show(round(given.p * 1e7) / 1e7).text);
    double n = (double)(pair->a_count + pair->b_count);
    if (tie_sum(pair) == n * n * n - n)
        judge_fail(judge, "all_equal", "all_equal",
                   "%s With every value equal the variance is 0, so there is nothing to divide by "
                   "and no evidence. A coarse clock does this often.",
                   seen.message);
    else
        judge_p(judge, pair, given, seen.message);
}

static void judge_test(struct judge *judge)
{
    struct pair *pairs = memory_new(PAIR_COUNT, sizeof *pairs);
    draw_pairs(judge_random(judge), pairs);
    const struct run *run =
        judge_run(judge, &(struct trial){.function = "mann_whitney()",
                                         .checks = "u two_sided continuity ties all_equal",
                                         .input = pairs,
                                         .input_size = PAIR_COUNT * sizeof *pairs});
    for (size_t i = 0; run && i < PAIR_COUNT; i++)
        judge_pair(judge, &pairs[i], RUN_OUTPUTS(run, struct answer, PAIR_COUNT)[i]);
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
