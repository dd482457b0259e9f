/* How to give your own code to the bench of exercise 24. Compile it together with your ex24.c. */
#include "ex24.h"

#include <stdio.h>
#include <time.h>

static uint64_t now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

static uint64_t hash(uint64_t key)
{
    key = (key ^ (key >> 30)) * 0xbf58476d1ce4e5b9;
    key = (key ^ (key >> 27)) * 0x94d049bb133111eb;
    return key ^ (key >> 31);
}

// [use]
static volatile uint64_t input = 12345, sink;

static uint64_t kernel(void)
{
    return hash(input); /* hidden afresh for each call, and the result returned */
}

int main(void)
{
    struct result result = bench(kernel, now);
    sink = result.sink; /* or the sum is dead, and so is all that went into it */
    printf("median %.2f ns, p95 %.2f ns\n", result.median_ns, result.p95_ns);
}
// [/use]
