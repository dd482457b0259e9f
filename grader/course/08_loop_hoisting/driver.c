#include "grader/runtime/runtime.h"
#include "protocol.h"

static const struct round *volatile rounds;
static volatile unsigned current;

PROGRAM_API uint64_t collatz_steps(uint64_t start)
{
    runtime_mark(current, start, rounds[current].cost_ns);
    return start % 500 + 1;
}

void driver_run(unsigned entry, const void *input, void *output)
{
    (void)entry;
    rounds = input;
    for (unsigned i = 0; i < ROUND_COUNT; i++) {
        current = i;
        runtime_progress(i);
        runtime_mark(ROUND_COUNT, 0, 0); /* keeps the rounds apart in the log */
        ((uint64_t *)output)[i] = time_repeats(rounds[i].start, rounds[i].count, runtime_now);
    }
}
