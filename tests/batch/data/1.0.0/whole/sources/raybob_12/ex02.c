/* Exercise 2: The monotonic clock. Durations come from a clock that nobody can set. */
#include "ex02.h"

#include <time.h>

/* One reading means nothing, since the clock starts at an arbitrary moment. Only subtract them. */
static uint64_t now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

uint64_t time_once(kernel_fn run)
{
    uint64_t start_ns = now_ns();
    run();
    return now_ns() - start_ns;
}
