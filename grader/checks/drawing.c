#include "grader/checks/drawing.h"

#include <math.h>

uint64_t drawing_whole(struct bl_random *random, uint64_t low, uint64_t high)
{
    return low + bl_random_below(random, high - low + 1);
}

/* Whole numbers only, so that no machine's exp or log can round a size differently. */
uint64_t drawing_size(struct bl_random *random, uint64_t low, uint64_t high)
{
    unsigned doublings = 0;
    while (high >> doublings >> 1 >= low)
        doublings++;
    uint64_t from = low << bl_random_below(random, doublings + 1);
    return drawing_whole(random, from, high / 2 < from ? high : 2 * from - 1);
}

double drawing_unit(struct bl_random *random)
{
    return ldexp(1, (int)bl_random_below(random, 41) - 20);
}
