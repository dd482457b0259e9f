/* The five experiments of listings/26_formula.c, each with both kinds of interval. */
#include "book/listings/model.h"
#include "book/tools/figure.h"
#include "harness/statistics/bootstrap.h"

static void draw_experiment(struct plot *plot, int run, const double *ns, const double *medians)
{
    double mean = bl_mean(ns, VALUES), margin = textbook_margin(ns, VALUES);
    char row[32];
    snprintf(row, sizeof row, "%d: formula", run);
    plot_interval(plot, row, "1,000 iterations", mean - margin, mean, mean + margin);

    struct bl_random draws = {1};
    struct bl_interval interval = bl_bootstrap_median(medians, PROCESSES, BL_RESAMPLES, &draws);
    snprintf(row, sizeof row, "%d: bootstrap", run);
    plot_interval(plot, row, "10 processes", interval.low, bl_median(medians, PROCESSES),
                  interval.high);
}

FIGURE
{
    struct plot *plot =
        plot_new("Two 95% intervals from the same five experiments",
                 (struct plot_axis){.label = "time", .unit = PLOT_NS}, (struct plot_axis){0});
    struct bl_random random = {26};
    for (int run = 1; run <= 5; run++) {
        double ns[VALUES], medians[PROCESSES];
        run_experiment(&random, ns);
        take_medians(ns, medians);
        draw_experiment(plot, run, ns, medians);
    }
    plot_mark_x(plot, "true time", 100);
    return plot;
}
