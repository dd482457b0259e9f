#include "grader/checks/driver.h"
#include "ex13.h"

DRIVE_CASES(1, char, struct costs)

static void ask(void)
{
    struct costs costs = measure(runtime_kernels[0], runtime_now);
    runtime_stop_escapee();
    *answer = costs;
}
