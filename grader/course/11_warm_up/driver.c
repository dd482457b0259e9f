#include "grader/checks/driver.h"
#include "protocol.h"

DRIVE_CASES(KERNEL_COUNT, char, struct answer)

static void ask(void)
{
    for (size_t k = 0; k < SAMPLE_COUNT; k++)
        answer->samples[k].calls =
            1000000; /* so that a count which was never started from 0 shows */
    sample_warm(runtime_kernels[asked_index], runtime_now, answer->samples);
}
