#include "grader/live/live.h"

#include "ex15.h"
#include "harness/statistics/summary.h"

enum {
    COUNT = 30,
};

struct row {
    double mean_ms, yours_ms, reference_ms;
};

static struct row show(const char *label, uint64_t stall_ns)
{
    double times_ms[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        uint64_t start_ns = live_now();
        live_sink = live_sort();
        if (i == COUNT / 2)
            live_stall(stall_ns);
        times_ms[i] = (double)(live_now() - start_ns) / 1e6;
    }
    struct row row = {.mean_ms = bl_mean(times_ms, COUNT),
                      .reference_ms = bl_median(times_ms, COUNT)};
    row.yours_ms = median(times_ms, COUNT); /* last, in case it reorders them */
    live_columns(label, units_time(row.mean_ms * 1e6).text, units_time(row.yours_ms * 1e6).text,
                 units_time(row.reference_ms * 1e6).text, NULL);
    return row;
}

int main(void)
{
    static const struct {
        const char *label;
        uint64_t stall_ns;
    } stalls[] = {{"undisturbed", 0},
                  {"the 16th stalls 0.5 ms", 500000},
                  {"the 16th stalls 5 ms", 5000000},
                  {"the 16th stalls 50 ms", 50000000}};
    struct row first = {0}, last = {0};
    bool agree = true;
    live_columns("30 sorts, timed in ms", "mean", "your median", "reference", NULL);
    for (size_t i = 0; i < sizeof stalls / sizeof *stalls; i++) {
        last = show(stalls[i].label, stalls[i].stall_ns);
        first = i == 0 ? last : first;
        agree &= live_near(last.yours_ms, last.reference_ms, LIVE_EXACTLY);
    }
    live_expect(agree, "Your median is the reference's in every row.");
    live_expect_timed(last.mean_ms > 3 * last.yours_ms &&
                          live_near(last.yours_ms, first.yours_ms, 2),
                      "The longest stall multiplies the mean, and hardly moves the median.");
}
