#include "grader/checks/driver.h"
#include "ex03.h"

/* The output is a struct timing for each kernel. */
void driver_run(unsigned entry, const void *input, void *output)
{
    (void)entry, (void)input;
    runtime_expect_quick(true);
    runtime_mark(0, 0, UINT64_C(3) * SECOND); /* so that no clock starts near zero */
    for (unsigned i = 0; i < KERNEL_LIMIT; i++) {
        runtime_progress(i);
        ((struct timing *)output)[i] = time_both(runtime_kernels[i]);
    }
}
