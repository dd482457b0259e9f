#include "grader/machine/machine.h"
#include "protocol.h"

#include <math.h>

/* The most by which a run differs from its due time. It is small enough for one pair of runs of
 * each case to be within the tolerance, so no right answer can be unlucky. */
#define NOISE 0.004

static const struct lab_machine *machine;

/* What a run leaves behind belongs to the machine, so it is shared between processes. */
static struct {
    struct review_answer answer;
    bool has_run[CASES];
} * shared;

static double run_case(unsigned number, bool is_second)
{
    number = review_index(&shared->answer, number, CASES);
    uint64_t earlier_runs = review_count_call(&shared->answer);
    double noise = (double)(int64_t)machine_scramble(machine->noise_seed + earlier_runs) * 0x1p-63;
    double ns = machine->times_ns[number] / (is_second ? machine->speedups[number] : 1);
    ns *= pow(1 + machine->drift, fmin((double)earlier_runs, RUN_BUDGET)) * (1 + NOISE * noise);
    ns *= shared->has_run[number] ? 1 : 1 + machine->cold_extra;
    shared->has_run[number] = true;
    runtime_mark(number, is_second, (uint64_t)ns);
    return ns;
}

static double version_1(unsigned number)
{
    return run_case(number, false);
}

static double version_2(unsigned number)
{
    return run_case(number, true);
}

void driver_run(unsigned entry, const void *input, void *output)
{
    (void)entry;
    machine = input;
    shared = output;
    struct conclusion found = machine->swapped ? compare_versions(version_2, version_1)
                                               : compare_versions(version_1, version_2);
    review_deliver(&shared->answer, false, machine->swapped ? 1 / found.speedup : found.speedup, 0,
                   found.claim_holds);
}
