/* This is linked into the student's program. It calls their code, and never judges it. */
#include "ex33.h"
#include "grader/runtime/runtime.h"

void driver_run(unsigned entry, const void *input, void *output)
{
    (void)entry, (void)input;
    *(uint64_t *)output = time_it(runtime_kernels[0], runtime_now);
}
