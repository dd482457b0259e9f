#include "grader/checks/review_driver.h"
#include "protocol.h"

/* For each version, the first level that its next batch has to make anew. */
static enum level missing[2];

/* A skewed draw with a mean of 0 and a standard deviation of 1: the sum of two products of even
 * draws, which has a mean of 1/2 and a variance of 7/72. */
static double draw_luck(uint64_t seed)
{
    uint64_t bits = machine_scramble(machine_scramble(seed));
    double even[4];
    for (unsigned i = 0; i < 4; i++)
        even[i] = (double)(uint16_t)(bits >> (16 * i)) / UINT16_MAX;
    return (even[0] * even[1] + even[2] * even[3] - 0.5) / 0.3118;
}

PROGRAM_API double time_batch(enum version version)
{
    static double factors[2][LEVEL_COUNT];
    version = review_index(version, 2);
    double *factor = factors[version];
    uint64_t turn = review_count_call();
    for (enum level level = missing[version]; level < LEVEL_COUNT; level++) {
        factor[level] = 1 + machine->deviations[level] * draw_luck(machine->seeds[level] + turn);
        runtime_kernels[kernel_for(version, level)]();
    }
    missing[version] = BATCH;
    return machine->mean_ns[version] * factor[BUILD] * factor[PROCESS] * factor[BATCH];
}

PROGRAM_API void end_process(enum version version)
{
    version = review_index(version, 2);
    if (missing[version] == BATCH)
        missing[version] = PROCESS;
}

PROGRAM_API void delete_build(enum version version)
{
    missing[review_index(version, 2)] = BUILD;
}

static void run_lab(void)
{
    struct conclusion found = compare_versions();
    review_deliver(false, found.speedup, 0, found.claim_holds);
}
