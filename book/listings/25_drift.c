/* Compares a program with itself, on a model of a laptop that is warming up. */
#include "harness/statistics/random.h"
#include "harness/statistics/summary.h"

#include <stdio.h>

// [compare]
static double measure_ms(void)
{
    static struct bl_random noise = {25};
    static double cost_ms = 100;
    cost_ms *= 1.005; /* a little hotter, a little slower */
    return cost_ms * bl_random_between(&noise, 0.99, 1.01);
}

int main(void)
{
    double new_ms[20], old_ms[20];
    for (int i = 0; i < 20; i++)
        new_ms[i] = measure_ms();
    for (int i = 0; i < 20; i++)
        old_ms[i] = measure_ms();

    double old = bl_median(old_ms, 20), new = bl_median(new_ms, 20);
    printf("old %.1f ms, new %.1f ms: a speed-up of %.2f\n", old, new, old / new);
}
// [/compare]
