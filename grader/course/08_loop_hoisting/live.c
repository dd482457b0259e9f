#include "grader/live/live.h"

#include "ex08.h"

static volatile uint64_t calls;

uint64_t collatz_steps(uint64_t start)
{
    calls++;
    uint64_t steps = 0;
    for (; start > 1; steps++)
        start = start % 2 ? 3 * start + 1 : start / 2;
    return steps;
}

static uint64_t time_loop(uint64_t count)
{
    return time_repeats(27, count, live_now);
}

int main(void)
{
    live_surviving_calls("repeat", time_loop, &calls);
}
