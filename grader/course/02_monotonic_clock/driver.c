#include "grader/checks/driver.h"
#include "ex02.h"

/* The input is the number of kernels, and the output a time for each. */
void driver_run(unsigned entry, const void *input, void *output)
{
    (void)entry;
    runtime_expect_quick(true);
    for (unsigned i = 0; i < *(const unsigned *)input; i++) {
        runtime_progress(i);
        ((uint64_t *)output)[i] = time_once(runtime_kernels[i]);
    }
}
