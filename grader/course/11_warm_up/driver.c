#include "ex11.h"
#include "grader/runtime/runtime.h"

/* The input is the number of kernels, and the output SAMPLE_COUNT samples for each. */
void driver_run(unsigned entry, const void *input, void *output)
{
    (void)entry;
    for (unsigned i = 0; i < *(const unsigned *)input; i++) {
        runtime_progress(i);
        sample_warm(runtime_kernels[i], runtime_now,
                    (struct sample *)output + (size_t)i * SAMPLE_COUNT);
    }
}
