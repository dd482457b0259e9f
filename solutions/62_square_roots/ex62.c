/* Lab 62: Square roots. The author let the compiler hoist one rival out of its loop, passed the
 * time through a float, and tested only the smallest numbers. */
#include "ex62.h"

enum {
    PASSES = 20,
};

static volatile uint64_t sink;

/* Every number, answer by answer. A fault may show in just one of them. */
static bool roots_agree(const uint64_t *numbers)
{
    for (int i = 0; i < NUMBERS; i++)
        if (root_new(numbers[i]) != root_old(numbers[i]))
            return false;
    return true;
}

/* One function times both rivals, so that neither gets a better loop. Each input is read afresh
 * through a volatile, and each result is stored in one, so every call has to be made. The readings
 * stay whole numbers until they have been subtracted. */
static double time_root(uint64_t (*root)(uint64_t), const volatile uint64_t *numbers, clock_fn now)
{
    uint64_t start_ns = now();
    for (int pass = 0; pass < PASSES; pass++)
        for (int i = 0; i < NUMBERS; i++)
            sink = root(numbers[i]);
    return (double)(now() - start_ns) / (PASSES * NUMBERS);
}

struct conclusion compare_roots(const uint64_t numbers[NUMBERS], clock_fn now)
{
    bool agree = roots_agree(numbers);
    struct conclusion found = {0};
    found.old_ns = time_root(root_old, numbers, now);
    found.new_ns = time_root(root_new, numbers, now);
    found.claim_holds = agree && found.old_ns >= 10 * found.new_ns;
    return found;
}
