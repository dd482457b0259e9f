/* Counts the page faults in each pass over a new array. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

enum {
    COUNT = 2000000,
};

static long page_faults(void)
{
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_minflt + usage.ru_majflt;
}

int main(void)
{
    volatile uint64_t *counters = calloc(COUNT, sizeof *counters);
    if (!counters)
        return 2;
    for (int pass = 1; pass <= 3; pass++) {
        long before = page_faults();
        for (size_t i = 0; i < COUNT; i++)
            counters[i] += i;
        printf("pass %d: %4ld page faults\n", pass, page_faults() - before);
    }
    free((void *)counters);
}
