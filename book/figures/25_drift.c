/* One program measured 40 times on a machine that is slowing down, labelled in two blocks. */
#include "book/tools/figure.h"
#include "harness/statistics/random.h"

FIGURE
{
    struct plot *plot =
        plot_new("One program, two labels, one slope", (struct plot_axis){.label = "measurement"},
                 (struct plot_axis){.label = "time", .unit = PLOT_NS});
    struct bl_random noise = {25};
    double cost_ns = 100e6, places[40], times_ns[40];
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        cost_ns *= 1.005;
        places[i] = (double)i + 1;
        times_ns[i] = cost_ns * bl_random_between(&noise, 0.99, 1.01);
    }
    plot_points(plot, "called old", places + 20, times_ns + 20, 20);
    plot_points(plot, "called new", places, times_ns, 20);
    return plot;
}
