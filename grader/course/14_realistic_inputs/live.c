#include "grader/live/live.h"

#include "ex14.h"

enum {
    SLOT_BITS = 13,
    SLOTS = 1 << SLOT_BITS,
};

struct filling {
    double probes_a_key;
    uint64_t order; /* a hash of the keys in the order given */
};

static struct filling remainders, mixed;

static struct filling fill(const char *label, const uint32_t *keys, size_t n, uint32_t multiplier,
                           unsigned shift)
{
    static uint8_t taken[SLOTS];
    memset(taken, 0, sizeof taken);
    uint64_t probes = 0, start_ns = live_now();
    for (size_t i = 0; i < n && i < SLOTS; i++) {
        size_t slot = (keys[i] * multiplier >> shift) % SLOTS;
        for (probes++; taken[slot]; probes++)
            slot = (slot + 1) % SLOTS;
        taken[slot] = 1;
    }
    live_columns(label, units_time(live_since_ns(start_ns) / (double)n).text,
                 live_number((double)probes / (double)n).text, units_count(keys[0]).text, NULL);
    struct filling filling = {.probes_a_key = (double)probes / (double)n};
    for (size_t i = 0; i < n; i++)
        filling.order = filling.order * 31 + keys[i];
    return filling;
}

static void by_remainder(const uint32_t *keys, size_t n)
{
    remainders = fill("key % size", keys, n, 1, 0);
}

static void by_mixing(const uint32_t *keys, size_t n)
{
    mixed = fill("a mixing hash", keys, n, 2654435761U, 32 - SLOT_BITS);
}

int main(void)
{
    live_columns("Filling a hash table", "time a key", "probes a key", "first key", NULL);
    compare((candidate_fn[]){by_remainder, by_mixing}, 2, 1);
    live_expect(remainders.order == mixed.order,
                "Both tables get the same keys in the same order.");
    live_expect(remainders.probes_a_key > 100 && mixed.probes_a_key < 3,
                "The clustered keys cost key % size hundreds of probes a key, and the mixing "
                "hash one or two.");
}
