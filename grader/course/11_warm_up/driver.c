#include "grader/checks/driver.h"
#include "ex11.h"

/* The input is the number of kernels, and the output SAMPLE_COUNT samples for each. */
void driver_run(unsigned entry, const void *input, void *output)
{
    (void)entry;
    runtime_expect_quick(true);
    for (unsigned i = 0; i < *(const unsigned *)input; i++) {
        struct sample *samples = (struct sample *)output + i * SAMPLE_COUNT;
        for (size_t k = 0; k < SAMPLE_COUNT; k++)
            samples[k].calls = 1000000; /* so that a count which was never started from 0 shows */
        struct loan loan = LOAN(samples, SAMPLE_COUNT);
        runtime_progress(i);
        sample_warm(runtime_kernels[i], runtime_now, loan.data);
        loan_take_back(loan, samples);
    }
}
