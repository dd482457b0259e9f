#include "grader/runtime/runtime.h"
#include "protocol.h"

static struct series asked;
static unsigned current;
static size_t place;

static double measure(unsigned side)
{
    runtime_mark(current, side, 0);
    return time_at(&asked, place++, side);
}

static double measure_old(void)
{
    return measure(0);
}

static double measure_new(void)
{
    return measure(1);
}

void driver_run(unsigned entry, const void *input, void *output)
{
    for (current = 0; current < SERIES_COUNT; current++) {
        runtime_progress(current);
        asked = ((const struct series *)input)[current];
        struct series *answer = (struct series *)output + current;
        place = 0;
        if (entry == ENTRY_ROUNDS)
            run_rounds(measure_old, measure_new, asked.count, answer->rounds);
        else
            answer->speedup = speedup(asked.rounds, asked.count);
    }
}
