#include "grader/live/live.h"

#include "ex03.h"

static uint64_t compute(void)
{
    uint64_t sum = 0;
    for (int i = 0; i < 1000; i++)
        sum += live_sort();
    return sum;
}

static uint64_t nap(void)
{
    return (uint64_t)usleep(100000);
}

static uint64_t both(void)
{
    return compute() + nap();
}

/* Returns CPU time divided by wall time. */
static double show(const char *label, kernel_fn job)
{
    struct timing timing = time_both(job);
    double share = (double)timing.cpu_ns / (double)timing.wall_ns;
    live_columns(label, units_time((double)timing.wall_ns).text,
                 units_time((double)timing.cpu_ns).text, live_number(share).text, NULL);
    return share;
}

int main(void)
{
    live_columns("", "wall", "CPU", "CPU ÷ wall", NULL);
    double computing = show("computes", compute);
    double sleeping = show("sleeps for 100 ms", nap);
    double mixed = show("does both", both);
    live_expect(sleeping < 0.2, "The sleep takes wall time and next to no CPU time.");
    live_expect_timed(live_near(computing, 1, 1.2) && mixed < computing && mixed > sleeping,
                      "CPU ÷ wall is about 1 for the job that computes, and lower for the job "
                      "that does both.");
}
