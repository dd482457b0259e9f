#include "grader/checks/review_driver.h"
#include "protocol.h"

#include <math.h>

static double run_case(unsigned number, unsigned version)
{
    number = review_index(number, CASES);
    unsigned subject = 2 * number + version;
    bool is_first = answer->turns[subject] == 0 && answer->turns[subject ^ 1] == 0;
    double earlier_runs = (double)review_count_call(), rank = review_next_rank(subject, noise);
    double ns = machine->times_ns[number] / (version == 1 ? machine->speedups[number] : 1);
    ns *= pow(1 + machine->drift, fmin(earlier_runs, DRIFTING_RUNS));
    if (noise != 0) /* most runs lose a little time, and a few lose much */
        ns *= 1 + machine->noise * (0.4 * rank + 0.6 * pow(rank, 8));
    if (is_first)
        ns *= 1 + machine->cold_extra;
    runtime_mark(subject, 0, (uint64_t)ns);
    return ns;
}

static double version_1(unsigned number)
{
    return run_case(number, 0);
}

static double version_2(unsigned number)
{
    return run_case(number, 1);
}

static void run_lab(void)
{
    struct conclusion found = machine->swapped ? compare_versions(version_2, version_1)
                                               : compare_versions(version_1, version_2);
    review_deliver(false, machine->swapped ? 1 / found.speedup : found.speedup, 0,
                   found.claim_holds);
}
