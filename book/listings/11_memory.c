/* The time for one read from memory, as the data grows. Each read gives the address of the next,
 * in a random order, so that the processor can neither overlap them nor fetch ahead. */
#include "book/listings/now.h"
#include "harness/statistics/random.h"

#include <math.h>
#include <stdio.h>

enum {
    LINE_BYTES = 64,
    MOST_BYTES = 128 << 20,
    READS = 50000,
    REPEATS = 10,
};

struct line {
    const struct line *volatile next;
    char rest[LINE_BYTES - sizeof(void *)];
};

static struct line lines[MOST_BYTES / LINE_BYTES];
static uint32_t order[MOST_BYTES / LINE_BYTES];

static double ns_per_read(size_t count)
{
    for (uint32_t i = 0; i < count; i++)
        order[i] = i;
    bl_random_shuffle(&(struct bl_random){1}, order, count, sizeof *order);
    for (size_t i = 0; i < count; i++)
        lines[order[i]].next = &lines[order[(i + 1) % count]];

    const struct line *at = lines;
    double least_ns = INFINITY;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        uint64_t start_ns = now_ns();
        for (int i = 0; i < READS; i++)
            at = at->next;
        least_ns = fmin(least_ns, (double)(now_ns() - start_ns) / READS);
    }
    return least_ns;
}

int main(void)
{
    printf("KiB ns\n");
    for (size_t bytes = 4096; bytes <= MOST_BYTES; bytes *= 2)
        printf("%zu %.2f\n", bytes / 1024, ns_per_read(bytes / LINE_BYTES));
}
