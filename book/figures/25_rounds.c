/* Paired rounds under drift, where the new version really is 3% faster. */
#include "book/tools/figure.h"
#include "harness/statistics/random.h"

FIGURE
{
    struct plot *plot = plot_new("A gain of 3% shows in every round, despite a drift of 20%",
                                 (struct plot_axis){.label = "round"},
                                 (struct plot_axis){.label = "time", .unit = PLOT_NS});
    struct bl_random noise = {25};
    double old_ns[20], new_ns[20];
    for (size_t i = 0; i < COUNT_OF(old_ns); i++) {
        double cost_ns = 100e6 * (1 + 0.2 * (double)i / 19);
        old_ns[i] = cost_ns * bl_random_between(&noise, 0.99, 1.01);
        new_ns[i] = cost_ns / 1.03 * bl_random_between(&noise, 0.99, 1.01);
    }
    plot_points(plot, "old", NULL, old_ns, COUNT_OF(old_ns));
    plot_points(plot, "new", NULL, new_ns, COUNT_OF(new_ns));
    return plot;
}
