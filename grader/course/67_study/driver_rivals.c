/* The rivals as the grader supplies them. Nothing is timed, so both are one plain hash table, which
 * notes what is asked of it while the clock would be running. The header calls the look-ups pure,
 * as the real ones are, so those whose results are unused never arrive here. */
#include "grader/course/67_study/driver.h"
#include "grader/runtime/runtime.h"

#include <stdlib.h>

enum {
    SAMPLED_KEYS = 256,
    RIGHT_LOOKUPS = 2, /* before a broken hash set goes wrong */
};

struct set {
    uint64_t size, repeated_keys, digest;
    uint64_t quartiles[3]; /* in a large set */
    bool has_zero;         /* 0 marks an empty slot */
    size_t mask;
    uint64_t slots[];
};

static size_t slot_for(const struct set *set, uint64_t key)
{
    size_t at = mix(key) & set->mask;
    while (set->slots[at] != 0 && set->slots[at] != key)
        at = (at + 1) & set->mask;
    return at;
}

static int by_value(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* Sorting every key would cost more than all the rest. The first slots hold a fair sample. */
static void estimate_quartiles(struct set *set)
{
    uint64_t sample[SAMPLED_KEYS] = {0};
    size_t count = 0;
    for (size_t at = 0; at <= set->mask && count < SAMPLED_KEYS; at++)
        if (set->slots[at] != 0)
            sample[count++] = set->slots[at];
    qsort(sample, count, sizeof *sample, by_value);
    for (size_t i = 0; i < 3; i++)
        set->quartiles[i] = sample[count * (i + 1) / 4];
}

static void note_building_or_freeing(void)
{
    if (sampler.timed)
        sampler.timed->sets_built_or_freed++;
}

static void *set_new(const uint64_t *keys, size_t count)
{
    note_building_or_freeing();
    size_t slots = 2;
    while (slots / 2 < count && slots < SIZE_MAX / 32)
        slots *= 2;
    struct set *set = calloc(1, sizeof *set + slots * sizeof *set->slots);
    if (!set)
        abort();
    set->size = count;
    set->mask = slots - 1;
    for (size_t i = 0; i < count; i++) {
        uint64_t key = keys[i], *slot = &set->slots[slot_for(set, key)];
        set->repeated_keys += key == 0 ? set->has_zero : *slot == key;
        set->has_zero |= key == 0;
        set->digest += mix(key + 1);
        *slot = key;
    }
    if (count >= LARGE_SET_KEYS)
        estimate_quartiles(set);
    return set;
}

static void note_lookup(struct timed_record *timed, enum rival rival, const struct set *set,
                        struct lookup lookup)
{
    uint64_t index = timed->lookups[RIVAL_SORTED] + timed->lookups[RIVAL_HASHED];
    timed->lookups[rival]++;
    if (index == 0 || set->size < timed->least_size)
        timed->least_size = set->size;
    if (set->size > timed->most_size)
        timed->most_size = set->size;
    if (set->repeated_keys > timed->repeated_keys)
        timed->repeated_keys = set->repeated_keys;
    if (index >= WATCHED_LOOKUPS)
        return;
    while (lookup.quarter < 3 && lookup.key >= set->quartiles[lookup.quarter])
        lookup.quarter++;
    timed->watched[index] = lookup;
    timed->keys_digest += set->digest;
}

static bool set_contains(enum rival rival, const struct set *set, uint64_t key)
{
    bool found = key == 0 ? set->has_zero : set->slots[slot_for(set, key)] == key;
    if (sampler.timed)
        note_lookup(sampler.timed, rival, set, (struct lookup){.key = key, .found = found});
    return found;
}

PROGRAM_API struct sorted_set *sorted_new(const uint64_t *keys, size_t count)
{
    return set_new(keys, count);
}

PROGRAM_API struct hashed_set *hashed_new(const uint64_t *keys, size_t count)
{
    return set_new(keys, count);
}

PROGRAM_API bool sorted_contains(const struct sorted_set *set, uint64_t key)
{
    return set_contains(RIVAL_SORTED, (const struct set *)set, key);
}

PROGRAM_API bool hashed_contains(const struct hashed_set *set, uint64_t key)
{
    if (sampler.pass >= PASS_FINDS_NONE && ++sampler.hashed_lookups > RIGHT_LOOKUPS)
        return sampler.pass == PASS_FINDS_ALL;
    return set_contains(RIVAL_HASHED, (const struct set *)set, key);
}

PROGRAM_API void sorted_free(struct sorted_set *set)
{
    note_building_or_freeing();
    free(set);
}

PROGRAM_API void hashed_free(struct hashed_set *set)
{
    note_building_or_freeing();
    free(set);
}
