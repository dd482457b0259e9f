/* Lab 62: Square roots. Read book/62_square_roots.md; the rules are in ex62.h.
 *
 * From the author: "We agreed to switch if the new library was ten times as fast. It is over a
 * hundred times as fast, and it passes the test. Can we merge this today?" */
#include "ex62.h"

enum {
    TESTS = 100,
    REPEATS = 40,
};

static volatile uint64_t sink;

static float seconds(clock_fn now)
{
    return (float)now() / 1e9F;
}

static bool roots_agree(const uint64_t *numbers)
{
    for (int i = 0; i < TESTS; i++)
        if (root_new(numbers[i]) != root_old(numbers[i]))
            return false;
    return true;
}

static double time_old(const uint64_t *numbers, clock_fn now)
{
    uint64_t sum = 0;
    double start_s = seconds(now);
    for (int i = 0; i < NUMBERS; i++)
        for (int repeat = 0; repeat < REPEATS; repeat++)
            sum += root_old(numbers[i]);
    sink = sum;
    return (seconds(now) - start_s) * 1e9 / (NUMBERS * REPEATS);
}

static double time_new(const uint64_t *numbers, clock_fn now)
{
    uint64_t sum = 0;
    double start_s = seconds(now);
    for (int i = 0; i < NUMBERS; i++)
        for (int repeat = 0; repeat < REPEATS; repeat++)
            sum += root_new(numbers[i]);
    sink = sum;
    return (seconds(now) - start_s) * 1e9 / (NUMBERS * REPEATS);
}

struct conclusion compare_roots(const uint64_t numbers[NUMBERS], clock_fn now)
{
    struct conclusion found;
    found.old_ns = time_old(numbers, now);
    found.new_ns = time_new(numbers, now);
    found.claim_holds = roots_agree(numbers) && found.old_ns >= 10 * found.new_ns;
    return found;
}
