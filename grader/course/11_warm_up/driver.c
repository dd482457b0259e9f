#include "grader/runtime/runtime.h"
#include "protocol.h"

void driver_run(unsigned entry, const void *input, void *output)
{
    (void)entry, (void)input;
    for (unsigned i = 0; i < KERNEL_COUNT; i++) {
        struct sample *samples = ((struct answer *)output)[i].samples;
        for (size_t k = 0; k < SAMPLE_COUNT; k++)
            samples[k].calls = 1000000; /* so that a count which was never started from 0 shows */
        runtime_progress(i);
        sample_warm(runtime_kernels[i], runtime_now, samples);
    }
}
