#include "grader/checks/driver.h"
#include "protocol.h"

DRIVE_CASES(1, struct question, struct estimate)

static double iterate(void)
{
    uint64_t start_ns = runtime_now();
    runtime_call(0);
    uint64_t elapsed_ns = runtime_now() - start_ns;
    runtime_mark(0, elapsed_ns, 0);
    return (double)elapsed_ns / CALLS_PER_ITERATION;
}

static void ask(void)
{
    struct estimate estimate = estimate_cost(iterate, asked->processes, asked->iterations);
    runtime_stop_escapee();
    *answer = estimate;
}
