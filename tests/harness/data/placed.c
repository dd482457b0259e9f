/* Spends its time in one function, and reports where its data lies. */
#include "harness/benchlings.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void *from_main;

uint64_t hot(uint64_t steps);

#ifndef WITHOUT_HOT
__attribute__((noinline)) uint64_t hot(uint64_t steps)
{
    uint64_t value = 3;
    for (uint64_t i = 0; i < steps; i++)
        value = bl_opaque(value * value + 1);
    return value;
}
#endif

#ifndef ONLY_HOT
BL_CASE(placed, loop)
{
    char local;
    void *small = malloc(24), *large = malloc(20000);
    BL_LOOP(state)
        bl_sink(hot(bl_opaque(20000U)));
    FILE *log = fopen("places", "a");
    fprintf(log, "%llu %d %d %d %d\n", (unsigned long long)state->seed, (int)((uintptr_t)from_main % 4096),
            (int)((uintptr_t)small % 4096), (int)((uintptr_t)large % 4096), (int)((uintptr_t)&local % 4096));
    fclose(log);
    /* Bit 61 of a page's entry says that it is still the file's. */
    uint64_t entry = 0;
    int map = open("/proc/self/pagemap", O_RDONLY);
    if (pread(map, &entry, sizeof entry, (off_t)((uintptr_t)hot / (uintptr_t)getpagesize() * sizeof entry)) > 0)
        bl_counter(state, "shared code", (double)(entry >> 61 & 1));
}

int main(int argc, char **argv)
{
    from_main = malloc(100);
    return bl_main(argc, argv);
}
#endif
