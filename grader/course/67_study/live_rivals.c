/* The real rivals, which `make run` times. */
#include "grader/live/live.h"

#include "ex67.h"
#include "harness/support.h"

struct sorted_set {
    size_t count;
    uint64_t keys[];
};

/* Open addressing, at most half full. */
struct hashed_set {
    size_t mask;
    bool has_zero; /* 0 marks an empty slot */
    uint64_t slots[];
};

struct sorted_set *sorted_new(const uint64_t *keys, size_t count)
{
    struct sorted_set *set = bl_allocate(1, sizeof *set + count * sizeof *keys);
    set->count = count;
    if (count > 0)
        memcpy(set->keys, keys, count * sizeof *keys);
    qsort(set->keys, count, sizeof *keys, live_compare);
    return set;
}

/* Each step moves by arithmetic, and not by a branch that the processor would have to guess. */
bool sorted_contains(const struct sorted_set *set, uint64_t key)
{
    size_t at = 0;
    for (size_t left = set->count; left > 1; left -= left / 2)
        at += (left / 2) & -(size_t)(set->keys[at + left / 2] <= key);
    return set->count > 0 && set->keys[at] == key;
}

void sorted_free(struct sorted_set *set)
{
    free(set);
}

static uint64_t rotate(uint64_t word, int bits)
{
    return word << bits | word >> (64 - bits);
}

static inline void sip_round(uint64_t v[4])
{
    v[0] += v[1];
    v[2] += v[3];
    v[1] = rotate(v[1], 13) ^ v[0];
    v[3] = rotate(v[3], 16) ^ v[2];
    v[0] = rotate(v[0], 32) + v[3];
    v[2] += v[1];
    v[1] = rotate(v[1], 17) ^ v[2];
    v[3] = rotate(v[3], 21) ^ v[0];
    v[2] = rotate(v[2], 32);
}

static inline void sip_absorb(uint64_t v[4], uint64_t word)
{
    v[3] ^= word;
    sip_round(v);
    v[0] ^= word;
}

/* SipHash-1-3 of one word. A server would choose a secret; this one is zero, at no less cost. */
static uint64_t siphash(uint64_t word)
{
    uint64_t v[4] = {0x736f6d6570736575, 0x646f72616e646f6d, 0x6c7967656e657261,
                     0x7465646279746573};
    sip_absorb(v, word);
    sip_absorb(v, (uint64_t)sizeof word << 56);
    v[2] ^= 0xff;
    sip_round(v);
    sip_round(v);
    sip_round(v);
    return v[0] ^ v[1] ^ v[2] ^ v[3];
}

static size_t slot_for(const struct hashed_set *set, uint64_t key)
{
    size_t at = siphash(key) & set->mask;
    while (set->slots[at] != key && set->slots[at] != 0)
        at = (at + 1) & set->mask;
    return at;
}

struct hashed_set *hashed_new(const uint64_t *keys, size_t count)
{
    size_t slots = 2;
    while (slots / 2 < count)
        slots *= 2;
    struct hashed_set *set = bl_allocate(1, sizeof *set + slots * sizeof *keys);
    set->mask = slots - 1;
    for (size_t i = 0; i < count; i++) {
        set->has_zero |= keys[i] == 0;
        set->slots[slot_for(set, keys[i])] = keys[i];
    }
    return set;
}

bool hashed_contains(const struct hashed_set *set, uint64_t key)
{
    return key == 0 ? set->has_zero : set->slots[slot_for(set, key)] == key;
}

void hashed_free(struct hashed_set *set)
{
    free(set);
}
