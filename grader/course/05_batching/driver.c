#include "grader/checks/driver.h"
#include "protocol.h"

void driver_run(unsigned entry, const void *input, void *output)
{
    runtime_expect_quick(true);
    for (unsigned i = 0; entry == ENTRY_PER_CALL && i < DIVISION_COUNT; i++) {
        runtime_progress(i);
        ((double *)output)[i] = ns_per_call(((const struct sample *)input)[i]);
    }
    for (unsigned i = 0; entry == ENTRY_TAKE && i < *(const unsigned *)input; i++) {
        runtime_progress(i);
        ((struct sample *)output)[i] = take_sample(runtime_kernels[i], runtime_now);
        runtime_mark(i, 0, 0);
    }
}
