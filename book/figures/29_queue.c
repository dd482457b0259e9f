/* Requests due every 10 ms and served in 1 ms, except that the first takes 50. */
#include "book/tools/figure.h"

#include <math.h>

FIGURE
{
    struct plot *plot =
        plot_new("One stall, six late replies",
                 (struct plot_axis){.label = "time", .unit = PLOT_NS}, (struct plot_axis){0});
    double free_ns = 0;
    for (int request = 0; request < 7; request++) {
        double due_ns = 10e6 * request, sent_ns = fmax(due_ns, free_ns);
        free_ns = sent_ns + (request == 0 ? 50e6 : 1e6);
        char row[32];
        snprintf(row, sizeof row, "request %d", request);
        if (sent_ns > due_ns)
            plot_span(plot, row, "due, but waiting", due_ns, sent_ns);
        plot_span(plot, row, "being served", sent_ns, free_ns);
    }
    return plot;
}
