/* A real gain of 0.5%, under noise of 5%, tested with more and more processes. */
#include "harness/statistics/mann_whitney.h"
#include "harness/statistics/random.h"

#include <stdio.h>

enum {
    MOST = 10000,
};

int main(void)
{
    static double old_ns[MOST], new_ns[MOST];
    struct bl_random random = {28};
    for (int i = 0; i < MOST; i++) {
        old_ns[i] = 100 + 5 * bl_random_normal(&random);
        new_ns[i] = 99.5 + 5 * bl_random_normal(&random);
    }
    for (size_t count = 10; count <= MOST; count *= 10)
        printf("%5zu processes a side: p = %.2g\n", count,
               bl_mann_whitney_normal(old_ns, count, new_ns, count).p);
}
