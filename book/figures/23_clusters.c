/* Recorded iterations of book/listings/23_lookups.c, in a row for each process. */
#include "book/tools/figure.h"

enum {
    PROCESSES = 8,
    ITERATIONS = 30,
};

FIGURE
{
    double times_ns[PROCESSES * ITERATIONS];
    size_t count = figure_data("23_clusters", 0, times_ns, COUNT_OF(times_ns));
    struct plot *plot = plot_new(
        "One program, eight runs: each dot is an iteration",
        (struct plot_axis){.label = "time for a look-up (log scale)", .unit = PLOT_NS, .log = true},
        (struct plot_axis){0});
    for (size_t i = 0; i < count / ITERATIONS; i++) {
        char row[32];
        snprintf(row, sizeof row, "process %zu", i + 1);
        plot_strip(plot, row, NULL, times_ns + i * ITERATIONS, ITERATIONS);
    }
    return plot;
}
