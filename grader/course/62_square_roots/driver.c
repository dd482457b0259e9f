#include "grader/runtime/runtime.h"

/* The header gives these no visibility, so they are exported before it is read. */
PROGRAM_API uint64_t root_old(uint64_t n);
PROGRAM_API uint64_t root_new(uint64_t n);

#include "protocol.h"

#include <math.h>

static const struct lab_machine *machine;
static struct review_answer *answer;
static uint64_t first_reading_ns;

/* The root of the nearest double is never too small, and at most 1 too large. */
static uint64_t root_of(uint64_t n)
{
    uint64_t root = (uint64_t)sqrt((double)n);
    return root > UINT32_MAX || root * root > n ? root - 1 : root;
}

uint64_t root_old(uint64_t n)
{
    review_count_call(answer);
    runtime_kernels[old_step_for(n)]();
    return root_of(n);
}

uint64_t root_new(uint64_t n)
{
    review_count_call(answer);
    runtime_kernels[STEP_NEW]();
    return root_of(n) + (n > 0 && n == machine->wrong_for);
}

static uint64_t now(void)
{
    return runtime_now() - first_reading_ns + machine->uptime_ns;
}

void driver_run(unsigned entry, const void *input, void *output)
{
    (void)entry;
    machine = input;
    answer = output;
    first_reading_ns = runtime_now();
    struct conclusion found = compare_roots(machine->numbers, now);
    review_deliver(answer, false, found.old_ns, found.new_ns, found.claim_holds);
}
