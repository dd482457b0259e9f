/* How often each kind of 95% interval holds the model's true time. */
#include "book/listings/model.h"
#include "harness/statistics/bootstrap.h"

#include <stdio.h>

enum {
    RUNS = 400,
    RESAMPLES = 400,
};

int main(void)
{
    struct bl_random random = {26};
    int by_formula = 0, by_bootstrap = 0;
    for (int run = 0; run < RUNS; run++) {
        double ns[VALUES], medians_ns[PROCESSES];
        run_experiment(&random, ns);
        by_formula += fabs(bl_mean(ns, VALUES) - 100) <= textbook_margin(ns, VALUES);
        take_medians(ns, medians_ns);
        struct bl_interval interval =
            bl_bootstrap_median(medians_ns, PROCESSES, RESAMPLES, &random);
        by_bootstrap += interval.low <= 100 && 100 <= interval.high;
    }
    printf("the formula held the truth in   %.0f%% of runs\n", 100.0 * by_formula / RUNS);
    printf("the bootstrap held the truth in %.0f%% of runs\n", 100.0 * by_bootstrap / RUNS);
}
