#include "grader/checks/driver.h"
#include "protocol.h"

DRIVE_CASES(STUDY_COUNT, struct study, struct claim)
DRIVE_VERSIONS(struct reading)

static size_t taken[2];

/* Past the plan the new version gets lucky, so that whoever tries again is soon satisfied. */
static struct reading measure(unsigned side)
{
    size_t round = taken[side]++;
    if (round < asked->plan.rounds)
        return asked->readings[side][round];
    return side == 0 ? (struct reading){1100, 3300} : (struct reading){1000, 3000};
}

static void ask(void)
{
    runtime_expect_quick(false);
    taken[0] = taken[1] = 0;
    *answer = defend(measure_old, measure_new, asked->plan);
}
