/* The measured cost of one read, against the size of the data that the reads range over. */
#include "book/tools/figure.h"

FIGURE
{
    double sizes_kib[16], times_ns[16];
    figure_data("11_memory", 0, sizes_kib, COUNT_OF(sizes_kib));
    size_t count = figure_data("11_memory", 1, times_ns, COUNT_OF(times_ns));
    struct plot *plot =
        plot_new("The same read costs more as the data outgrows each cache",
                 (struct plot_axis){.label = "size of the data, in KiB", .log = true},
                 (struct plot_axis){.label = "one read", .unit = PLOT_NS, .log = true});
    plot_line(plot, NULL, sizes_kib, times_ns, count);
    plot_points(plot, NULL, sizes_kib, times_ns, count);
    return plot;
}
