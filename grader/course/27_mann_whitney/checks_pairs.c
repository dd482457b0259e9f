/* The pairs of exercise 27, and the header's formula with and without slips. */
#include "checks.h"

static void write_fixed(struct bl_random *random, struct pair *pairs)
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
    pairs[8] = (struct pair){.a_count = 1, .b_count = 2, .a = {3}, .b = {1, 2}};
    /* No ties, except in floats or to an equality with a tolerance. */
    pairs[9] = (struct pair){.a_count = 3,
                             .b_count = 3,
                             .a = {1.0000000005, 1.0000000002, 1.0000000006},
                             .b = {1.0000000003, 1.0000000001, 1.0000000004}};
    static const struct {
        size_t a_count, b_count;
        uint64_t choices;
    } shapes[] = {{.a_count = 30, .b_count = 41, .choices = 1000000},
                  {.a_count = 25, .b_count = 25, .choices = 8},
                  {.a_count = MAX_VALUES, .b_count = MAX_VALUES}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        struct pair *pair = &pairs[10 + i];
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

void draw_pairs(struct judge *judge, struct pair *pairs)
{
    write_fixed(judge_random(judge), pairs);
    for (size_t i = FIXED_PAIRS; i < PAIR_COUNT; i++)
        write_drawn(judge_source_random(judge), i - FIXED_PAIRS, &pairs[i]);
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

struct tally tally_of(const struct pair *pair)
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

struct working work_out(const struct tally *tally, double u, unsigned slips)
{
    double n = tally->n,
           twelfths = slips & WHOLE_TWELFTHS ? floor(tally->pairs / 12) : tally->pairs / 12;
    double ties = slips & NO_TIES ? 0 : slips & TIES_APART ? tally->ties_apart : tally->ties;
    double offset = slips & SIGNED_DISTANCE ? u - tally->pairs / 2 : fabs(u - tally->pairs / 2);
    struct working working = {.variance = twelfths * (n + 1 - ties / (n * (n - 1))),
                              .distance = offset - (slips & NO_CONTINUITY ? 0 : 0.5)};
    if (!(slips & NEGATIVE_DISTANCE))
        working.distance = fmax(working.distance, 0);
    working.p = working.variance > 0 ? erfc(working.distance / sqrt(2 * working.variance)) /
                                           (slips & ONE_SIDED ? 2 : 1)
                                     : NAN;
    return working;
}
