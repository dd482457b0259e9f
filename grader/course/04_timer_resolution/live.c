#include "grader/live/live.h"

#include "ex04.h"

#include <time.h>

static clockid_t chosen;

static uint64_t read_chosen(void)
{
    struct timespec now;
    clock_gettime(chosen, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

struct limits {
    double advertised_ns, step_ns, cost_ns;
};

static struct limits show(const char *name, clockid_t id)
{
    chosen = id;
    struct timespec advertised;
    clock_getres(id, &advertised);
    struct limits limits = {.advertised_ns = (double)advertised.tv_nsec};
    limits.step_ns = (double)clock_step_ns(read_chosen);
    limits.cost_ns = clock_cost_ns(read_chosen);
    live_columns(name, units_time(limits.advertised_ns).text, units_time(limits.step_ns).text,
                 units_time(limits.cost_ns).text, NULL);
    return limits;
}

int main(void)
{
    live_columns("", "advertised", "your step", "your cost", NULL);
    struct limits fine = show("CLOCK_MONOTONIC", CLOCK_MONOTONIC);
    show("CLOCK_MONOTONIC_RAW", CLOCK_MONOTONIC_RAW);
    struct limits coarse = show("CLOCK_MONOTONIC_COARSE", CLOCK_MONOTONIC_COARSE);
    show("CLOCK_PROCESS_CPUTIME_ID", CLOCK_PROCESS_CPUTIME_ID);
    live_expect_timed(fine.step_ns > fine.cost_ns / 3,
                      "Whatever CLOCK_MONOTONIC advertises, its step is not much shorter than "
                      "the cost of a reading.");
    live_expect_timed(live_near(coarse.step_ns, coarse.advertised_ns, 1.2) && coarse.cost_ns > 0 &&
                          coarse.cost_ns < 1.2 * fine.cost_ns,
                      "The coarse clock steps by as much as it advertises, and costs no more to "
                      "read than CLOCK_MONOTONIC.");
}
