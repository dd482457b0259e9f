#include "grader/live/live.h"

#include "ex16.h"

int main(void)
{
    static double times_ns[MAX_VALUES];
    bool agree = true, repeats = true;
    double previous_ns = 0;
    live_columns("Sorts, by your functions", "p50", "p95", "p100", NULL);
    static const size_t counts[] = {20, 20, 20, 2000, 2000, 2000};
    for (size_t row = 0; row < COUNT_OF(counts); row++) {
        size_t count = counts[row];
        for (size_t i = 0; i < count; i++)
            times_ns[i] = live_time_ns(live_sort);
        double p50_ns = percentile(times_ns, count, 50), p95_ns = p95(times_ns, count);
        agree &= p50_ns == bl_percentile(times_ns, count, 50) &&
                 p95_ns == bl_percentile(times_ns, count, 95);
        repeats &= row == 0 || live_near(p50_ns, previous_ns, 1.5);
        previous_ns = p50_ns;
        live_columns(units_of(count, "sample").text, units_time(p50_ns).text,
                     units_time(p95_ns).text, units_time(percentile(times_ns, count, 100)).text,
                     NULL);
    }
    live_expect(agree, "Your p50 and p95 are the nearest-rank ones, so that the p95 of 20 samples "
                       "is the second slowest.");
    live_expect_timed(repeats, "The p50 is much the same in every row, whatever the p100 does.");
}
