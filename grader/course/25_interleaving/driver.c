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
    struct loan rounds = LOAN(asked->rounds, asked->count);
    if (asked_entry == ENTRY_ROUNDS)
        run_rounds(measure_old, measure_new, asked->count, rounds.data);
    else
        answer->speedup = speedup(rounds.data, asked->count);
    loan_take_back(rounds, answer->rounds);
}
