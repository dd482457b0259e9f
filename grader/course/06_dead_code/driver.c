#include "grader/runtime/runtime.h"
#include "protocol.h"

static const struct round *rounds;
static unsigned current;

PROGRAM_API uint64_t hash_key(uint64_t key)
{
    runtime_mark(current, key, rounds[current].cost_ns);
    return ((key + 1) * 0x9e3779b97f4a7c15U & rounds[current].keep_bits) | rounds[current].set_bits;
}

void driver_run(unsigned entry, const void *input, void *output)
{
    (void)entry;
    rounds = input;
    for (current = 0; current < ROUND_COUNT; current++) {
        runtime_progress(current);
        runtime_mark(ROUND_COUNT, 0, 0); /* keeps the rounds apart in the log */
        ((uint64_t *)output)[current] = time_hashes(rounds[current].count, runtime_now);
    }
}
