#include "harness/statistics/random.h"

#include <math.h>

uint64_t bl_random_next(struct bl_random *random)
{
    uint64_t mixed = random->state += 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111ebU;
    return mixed ^ (mixed >> 31);
}

uint64_t bl_random_below(struct bl_random *random, uint64_t bound)
{
    /* The lowest 2^64 mod bound values would make small remainders more likely. */
    uint64_t unfair = -bound % bound, value;
    do
        value = bl_random_next(random);
    while (value < unfair);
    return value % bound;
}

double bl_random_between(struct bl_random *random, double low, double high)
{
    return low + (high - low) * (double)(bl_random_next(random) >> 11) * 0x1p-53;
}

double bl_random_normal(struct bl_random *random)
{
    double radius = sqrt(-2 * log(1 - bl_random_between(random, 0, 1)));
    return radius * cos(bl_random_between(random, 0, 2 * M_PI));
}

void bl_random_shuffle(struct bl_random *random, void *items, size_t count, size_t size)
{
    for (; count > 1; count--) {
        unsigned char *last = (unsigned char *)items + (count - 1) * size;
        unsigned char *picked = (unsigned char *)items + bl_random_below(random, count) * size;
        for (size_t i = 0; i < size; i++) {
            unsigned char byte = last[i];
            last[i] = picked[i];
            picked[i] = byte;
        }
    }
}
