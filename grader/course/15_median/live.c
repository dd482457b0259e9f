#include "grader/live/live.h"

#include "ex15.h"

enum {
    COUNT = 30,
};

static bool agree = true;
static double mean_ms; /* of the latest row */

/* Returns the student's median. */
static double show(const char *label, uint64_t stall_ns)
{
    double times_ms[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        uint64_t start_ns = live_now();
        live_sink = live_sort();
        if (i == COUNT / 2)
            live_stall(stall_ns);
        times_ms[i] = live_since_ns(start_ns) / 1e6;
    }
    mean_ms = bl_mean(times_ms, COUNT);
    double reference_ms = bl_median(times_ms, COUNT);
    double yours_ms = median(times_ms, COUNT); /* last, in case it reorders them */
    live_columns(label, units_time(mean_ms * 1e6).text, units_time(yours_ms * 1e6).text,
                 units_time(reference_ms * 1e6).text, NULL);
    agree &= live_near(yours_ms, reference_ms, LIVE_EXACTLY);
    return yours_ms;
}

int main(void)
{
    live_columns("30 sorts, timed in ms", "mean", "your median", "reference", NULL);
    double first_ms = show("undisturbed", 0);
    show("the 16th stalls 0.5 ms", 500000);
    show("the 16th stalls 5 ms", 5000000);
    double last_ms = show("the 16th stalls 50 ms", 50000000);
    live_expect(agree, "Your median is the reference's in every row.");
    live_expect_timed(mean_ms > 3 * last_ms && live_near(last_ms, first_ms, 2),
                      "The longest stall multiplies the mean, and hardly moves the median.");
}
