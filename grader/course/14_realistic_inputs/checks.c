/* Exercise 14: one run for shuffle() and one for compare(). */
#include "grader/course/14_realistic_inputs/checks.h"

#include "grader/checks/drawing.h"

#include <stdlib.h>
#include <string.h>

static int ascending(const void *left, const void *right)
{
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

void sort_keys(const uint32_t *keys, size_t n, uint32_t *sorted)
{
    memcpy(sorted, keys, n * sizeof *keys);
    qsort(sorted, n, sizeof *sorted, ascending);
}

void judge_seeding(struct judge *judge, const char *function,
                   const uint32_t *const orders[SEED_COUNT], size_t n)
{
    if (memcmp(orders[0], orders[2], n * sizeof(uint32_t)) != 0)
        judge_fail(judge, "seeded", "not_repeatable",
                   "%s gave two different orders for the same seed, so nobody could repeat a "
                   "surprising result. The order must depend on the seed alone.",
                   function);
    else if (memcmp(orders[0], orders[1], n * sizeof(uint32_t)) == 0)
        judge_fail(judge, "seeded", "seed_ignored",
                   "%s gave the same order for two different seeds. With only one order, you "
                   "cannot find out whether a result depends on it.",
                   function);
}

static void judge_inputs(struct judge *judge)
{
    struct bl_random *random = judge_random(judge);
    struct question question = {.candidate_counts = {2, CANDIDATE_LIMIT, 1},
                                .sizes = {2, 3, 1, 0, 7, 101, KEY_COUNT}};
    question.seeds[0] = question.seeds[2] = bl_random_next(random);
    question.seeds[1] = bl_random_next(random);
    uint32_t first_key = (uint32_t)bl_random_next(random);
    for (uint32_t i = 0; i <= KEY_COUNT; i++)
        question.keys[i] = first_key + i * 1000003U;

    random = judge_source_random(judge);
    question.seeds[COMPARISON_COUNT - 1] = bl_random_next(random);
    question.candidate_counts[COMPARISON_COUNT - 1] = drawing_whole(random, 3, CANDIDATE_LIMIT - 1);
    question.sizes[SIZE_COUNT - 1] = drawing_whole(random, 102, KEY_COUNT - 1);

    judge_compare(judge, &question, judge_shuffle(judge, &question));
    judge_pass(judge, "seeded", "the same seed repeated an order, and another changed it");
}

const struct grading grading = {
    .functions = {"shuffle", "compare"},
    .checks = {{"fair", .points = 30},
               {"mix", .points = 25},
               {"shuffled", .points = 10},
               {"same_order", .points = 25},
               {"seeded", .points = 10}},
    .judge = judge_inputs,
};
