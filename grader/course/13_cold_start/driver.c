#include "grader/checks/driver.h"
#include "ex13.h"

void driver_run(unsigned entry, const void *input, void *output)
{
    (void)entry, (void)input;
    runtime_expect_quick(true);
    struct costs costs = measure(runtime_kernels[0], runtime_now);
    runtime_stop_escapee();
    *(struct costs *)output = costs;
}
