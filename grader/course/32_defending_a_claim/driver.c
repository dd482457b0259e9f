#include "grader/runtime/runtime.h"
#include "protocol.h"

static const struct study *study;
static unsigned current;
static size_t taken[2];

/* Past the plan the new version gets lucky, so that whoever tries again is soon satisfied. */
static struct reading measure(unsigned side)
{
    runtime_mark(current, side, 0);
    size_t round = taken[side]++;
    if (round < study->plan.rounds)
        return study->readings[side][round];
    return side == 0 ? (struct reading){1100, 3300} : (struct reading){1000, 3000};
}

static struct reading measure_old(void)
{
    return measure(0);
}

static struct reading measure_new(void)
{
    return measure(1);
}

void driver_run(unsigned entry, const void *input, void *output)
{
    (void)entry;
    for (current = 0; current < STUDY_COUNT; current++) {
        study = (const struct study *)input + current;
        taken[0] = taken[1] = 0;
        runtime_progress(current);
        ((struct claim *)output)[current] = defend(measure_old, measure_new, study->plan);
    }
}
