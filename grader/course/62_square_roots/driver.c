#include "grader/checks/driver.h"
#include "grader/checks/review_driver.h"

/* The header gives these no visibility, so they are exported before it is read. */
PROGRAM_API uint64_t root_old(uint64_t n);
PROGRAM_API uint64_t root_new(uint64_t n);

#include "protocol.h"

#include <math.h>

/* The root of the nearest double is never too small, and at most 1 too large. */
static uint64_t root_of(uint64_t n)
{
    uint64_t root = (uint64_t)sqrt((double)n);
    return root > UINT32_MAX || root * root > n ? root - 1 : root;
}

uint64_t root_old(uint64_t n)
{
    review_count_call();
    runtime_kernels[STEP_OLD]();
    if (is_large(n))
        runtime_kernels[STEP_OLD_LARGE]();
    return root_of(n);
}

uint64_t root_new(uint64_t n)
{
    review_count_call();
    runtime_kernels[STEP_NEW]();
    return root_of(n) + (n > 0 && n == machine->wrong_for);
}

static uint64_t now(void)
{
    static uint64_t first_ns;
    uint64_t reading_ns = runtime_now();
    if (first_ns == 0)
        first_ns = reading_ns;
    return reading_ns - first_ns + machine->uptime_ns;
}

static void run_lab(void)
{
    uint64_t *numbers = LOAN(machine->numbers, NUMBERS).data;
    struct conclusion found = compare_roots(numbers, now);
    free(numbers);
    review_deliver(false, found.old_ns, found.new_ns, found.claim_holds);
}
