/* The plan, made before anything was run: eight sizes, each four times the last, and a switch is
 * worth its trouble only if the hash set is at least 1.1 times as fast. */
#include "ex67.h"

#include <assert.h>
#include <stdio.h>

#define SIZES 4, 16, 64, 256, 1024, 4096, 16384, 65536
#define MIN_SPEEDUP 1.1

enum {
    HIT_PERCENT = 75,
    LARGEST_SIZE = 65536,
    QUERIES = 16384, /* too many for the processor to learn by heart */
    LOOKUPS = 1024,  /* in one iteration */
};

/* Each case has a fresh process, so it has these to itself. */
static uint64_t keys[LARGEST_SIZE], queries[QUERIES];

/* The rivals share a seed, so they get the same inputs. A fresh draw is never one of the keys. */
static size_t make_inputs(struct bl_state *state)
{
    size_t size = (size_t)state->parameter;
    assert(size > 0 && size <= LARGEST_SIZE);
    for (size_t i = 0; i < size; i++)
        keys[i] = bl_draw(state);
    for (size_t i = 0; i < QUERIES; i++) {
        bool present = bl_draw(state) % 100 < HIT_PERCENT;
        queries[i] = present ? keys[bl_draw(state) % size] : bl_draw(state);
    }
    return size;
}

/* The baseline comes first. Every result reaches the answer, so none can be optimised away. */
BL_SWEEP(lookup, sorted, SIZES)
{
    struct sorted_set *set = sorted_new(keys, make_inputs(state));
    uint64_t found = 0, next = 0;
    BL_LOOP(state)
        for (size_t i = 0; i < LOOKUPS; i++)
            found += sorted_contains(set, queries[next++ % QUERIES]);
    bl_answer(state, found);
    sorted_free(set);
}

BL_SWEEP(lookup, hashed, SIZES)
{
    struct hashed_set *set = hashed_new(keys, make_inputs(state));
    uint64_t found = 0, next = 0;
    BL_LOOP(state)
        for (size_t i = 0; i < LOOKUPS; i++)
            found += hashed_contains(set, queries[next++ % QUERIES]);
    bl_answer(state, found);
    hashed_free(set);
}

static bool supports_claim(const struct comparison *comparison)
{
    return comparison->verdict == FASTER && comparison->low >= MIN_SPEEDUP;
}

/* The claim covers every larger size too, so it grows from the largest down, and stops at the first
 * size that does not support it. */
struct claim draw_claim(const struct results *results)
{
    struct claim claim = {
        .hit_share = HIT_PERCENT / 100.0, .baseline = "sorted", .min_speedup = MIN_SPEEDUP};
    snprintf(claim.conditions, sizeof claim.conditions, "%s, %s -O2", results->processor,
             results->compiler);
    for (size_t i = results->count; i-- > 0;) {
        const struct comparison *comparison = &results->comparisons[i];
        if (!supports_claim(comparison))
            break;
        claim.from_size = comparison->parameter;
        claim.baseline_ns = comparison->baseline_ns / LOOKUPS;
        claim.rival_ns = comparison->rival_ns / LOOKUPS;
    }
    return claim;
}
