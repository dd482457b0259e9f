#include "grader/checks/driver.h"
#include "protocol.h"

DRIVE_CASES(SERIES_COUNT, struct series, struct series)
DRIVE_VERSIONS(double)

static size_t place;

static double measure(unsigned side)
{
    return time_at(asked, place++, side);
}

static void ask(void)
{
    place = 0;
    struct series copy = *asked;
    if (asked_entry == ENTRY_ROUNDS)
        run_rounds(measure_old, measure_new, copy.count, answer->rounds);
    else
        answer->speedup = speedup(copy.rounds, copy.count);
}
