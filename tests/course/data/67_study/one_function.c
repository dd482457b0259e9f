/* One function serves both rivals, and is added by hand. The parameter is an exponent, and the sizes
 * come largest first. An iteration is one look-up, so the answer is made after the loop. */
#include "ex67.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    QUERIES = 2048,
};

static bool contains(bool hashed, const void *set, uint64_t key)
{
    return hashed ? hashed_contains(set, key) : sorted_contains(set, key);
}

static void measure(struct bl_state *state)
{
    bool hashed = state->context != NULL;
    size_t size = (size_t)1 << state->parameter, next = 0;
    uint64_t *keys = malloc(size * sizeof *keys), queries[QUERIES];
    for (size_t i = 0; i < size; i++)
        keys[i] = 2 * i;
    for (size_t i = 0; i < QUERIES; i++)
        queries[i] = keys[(size_t)rand() % size] + (rand() % 4 == 0);
    void *set = hashed ? (void *)hashed_new(keys, size) : (void *)sorted_new(keys, size);
    BL_LOOP(state)
        bl_sink(contains(hashed, set, bl_opaque(queries[next++ % QUERIES])));
    bool found[8];
    for (uint64_t key = 0; key < 8; key++)
        found[key] = contains(hashed, set, key);
    bl_answer_bytes(state, found, sizeof found);
    bl_counter(state, "keys", (double)size);
    free(keys);
}

__attribute__((constructor)) static void add_cases(void)
{
    static const int64_t exponents[] = {16, 14, 12, 10, 8, 6, 4, 2};
    bl_add("find", "today", measure, NULL, exponents, 8);
    bl_add("find", "proposed", measure, "hashed", exponents, 8);
}

struct claim draw_claim(const struct results *results)
{
    struct claim claim = {
        .hit_share = 0.75, .baseline = results->comparisons[0].baseline, .min_speedup = 1.5};
    sprintf(claim.conditions, "built by %s, run on %s", results->compiler, results->processor);
    const struct comparison *row = results->comparisons, *end = row + results->count;
    for (; row < end && row->verdict == FASTER && row->speedup >= claim.min_speedup; row++) {
        claim.from_size = (int64_t)1 << row->parameter;
        claim.baseline_ns = row->baseline_ns;
        claim.rival_ns = row->rival_ns;
    }
    return claim;
}

BL_MAIN()
