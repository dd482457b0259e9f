/* The same values, counted in two orders. */
#include "book/listings/now.h"
#include "harness/statistics/random.h"

#include <stdio.h>

enum {
    COUNT = 1 << 20,
};

static uint32_t values[COUNT];
static volatile uint64_t large;

static double ns_per_value(void)
{
    uint64_t start_ns = 0;
    for (int pass = -10; pass < 10; pass++) { /* ten to warm up, and ten to time */
        start_ns = pass == 0 ? now_ns() : start_ns;
        for (size_t i = 0; i < COUNT; i++)
            if (values[i] >= COUNT / 2)
                large = i;
    }
    return (double)(now_ns() - start_ns) / (10.0 * COUNT);
}

int main(void)
{
    for (uint32_t i = 0; i < COUNT; i++)
        values[i] = i;
    printf("in order: %.2f ns a value\n", ns_per_value());

    bl_random_shuffle(&(struct bl_random){1}, values, COUNT, sizeof *values);
    printf("shuffled: %.2f ns a value\n", ns_per_value());
}
