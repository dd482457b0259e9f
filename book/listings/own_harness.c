#include "harness/benchlings.h"

static int count_digits(uint64_t number)
{
    int digits = 1;
    for (; number >= 10; number /= 10)
        digits++;
    return digits;
}

// [cases]
static int count_by_comparing(uint64_t number)
{
    int digits = 1;
    for (uint64_t power = 10; digits < 20 && number >= power; power *= 10)
        digits++;
    return digits;
}

enum {
    COUNT = 4096
};

static uint64_t numbers[COUNT];

static void time_counting(struct bl_state *state, int (*count)(uint64_t))
{
    for (size_t i = 0; i < COUNT; i++)
        numbers[i] = bl_draw(state) % 1000000000;
    uint64_t total = 0;
    BL_LOOP(state)
        for (size_t i = 0; i < COUNT; i++)
            total += (uint64_t)count(bl_opaque(numbers[i]));
    bl_answer(state, total);
}

BL_CASE(digits, dividing)
{
    time_counting(state, count_digits);
}

BL_CASE(digits, comparing)
{
    time_counting(state, count_by_comparing);
}

BL_MAIN()
// [/cases]
