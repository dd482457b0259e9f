#include "tests/bench/peers/kernels.h"

/* A build with more steps is slower by a known amount. */
#ifndef WALK_STEPS
#define WALK_STEPS 256
#endif

enum {
    TABLE_SIZE = 1 << 18,
};

uint64_t kernel_call(void)
{
    return 1;
}

uint64_t kernel_walk(void)
{
    static uint32_t table[TABLE_SIZE], at;
    if (table[0] == 0)
        for (uint32_t i = 0; i < TABLE_SIZE; i++)
            table[i] = (i * 69069 + 1) % TABLE_SIZE;
    for (int step = 0; step < WALK_STEPS; step++)
        at = table[at];
    return at;
}
