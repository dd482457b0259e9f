#include "grader/live/review.h"

#include "ex62.h"

static uint64_t began_ns;

/* One bit of the root at a time, from the highest. */
uint64_t root_old(uint64_t n)
{
    uint64_t root = 0;
    for (uint64_t bit = UINT64_C(1) << 31; bit > 0; bit >>= 1)
        if ((root | bit) * (root | bit) <= n)
            root |= bit;
    return root;
}

uint64_t root_new(uint64_t n)
{
    return (uint64_t)sqrt((double)n);
}

static uint64_t now(void)
{
    return live_now() - began_ns;
}

int main(void)
{
    /* They rise, and every other one is just below a square. */
    uint64_t numbers[NUMBERS];
    struct bl_random random = {1};
    for (size_t i = 0; i < NUMBERS; i++) {
        uint64_t root = (bl_random_next(&random) | UINT64_C(1) << 63) >> (60 - i * 29 / NUMBERS);
        numbers[i] = root * root - i % 2;
    }
    began_ns = live_now();
    struct conclusion found = compare_roots(numbers, now);
    live_stop_escapee();
    live_row("a call of root_old", "%s", units_time(found.old_ns).text);
    live_row("a call of root_new", "%s", units_time(found.new_ns).text);
    live_conclude("root_new can replace it, and is ten times as fast", found.claim_holds);
}
