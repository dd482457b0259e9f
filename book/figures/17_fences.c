/* One model set of timings under two rules for outliers. */
#include "book/tools/figure.h"
#include "harness/statistics/spread.h"

#include <math.h>

FIGURE
{
    struct bl_random random = {17};
    double times_ns[40], squares = 0;
    for (size_t i = 0; i < COUNT_OF(times_ns); i++)
        times_ns[i] = i % 8 == 0 ? 2e5 + 4000 * (double)i : 1e5 + 9000 * bl_random_normal(&random);
    double mean_ns = bl_mean(times_ns, COUNT_OF(times_ns));
    for (size_t i = 0; i < COUNT_OF(times_ns); i++)
        squares += (times_ns[i] - mean_ns) * (times_ns[i] - mean_ns);
    double deviation_ns = sqrt(squares / 40);
    struct bl_spread spread = bl_spread_of(times_ns, COUNT_OF(times_ns));

    struct plot *plot =
        plot_new("Outliers widen the rule that should catch them",
                 (struct plot_axis){.label = "time", .unit = PLOT_NS}, (struct plot_axis){0});
    plot_strip(plot, "samples", NULL, times_ns, COUNT_OF(times_ns));
    plot_span(plot, "Q1 to Q3", NULL, spread.q1, spread.q3);
    plot_span(plot, "the fences", NULL, spread.low_fence, spread.high_fence);
    plot_span(plot, "mean ± 2σ", NULL, mean_ns - 2 * deviation_ns, mean_ns + 2 * deviation_ns);
    return plot;
}
