#include "grader/runtime/runtime.h"
#include "protocol.h"

void driver_run(unsigned entry, const void *input, void *output)
{
    (void)entry, (void)input;
    for (unsigned i = 0; i < KERNEL_COUNT; i++) {
        runtime_progress(i);
        sample_warm(runtime_kernels[i], runtime_now, ((struct answer *)output)[i].samples);
    }
}
