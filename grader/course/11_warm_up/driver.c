#include "grader/checks/driver.h"
#include "ex11.h"

typedef struct sample sample_row[SAMPLE_COUNT];
DRIVE_KERNELS(sample_row)

static void ask(void)
{
    for (size_t k = 0; k < SAMPLE_COUNT; k++)
        (*answer)[k].calls = 1000000; /* so that a count which was never started from 0 shows */
    struct loan samples = LOAN(answer, 1);
    sample_warm(runtime_kernels[asked_index], runtime_now, samples.data);
    loan_take_back(samples, answer);
}
