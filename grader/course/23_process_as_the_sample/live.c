#include "grader/live/live.h"

#include "ex23.h"
#include "grader/live/lucky_table.h"

enum {
    REPEATS = 6,
    PROCESSES = 7,
    ITERATIONS = 20,
};

static size_t *tables_built; /* one in each fresh process */

static double iterate(void)
{
    *tables_built += table_multiplier == 0;
    return time_one_iteration();
}

int main(void)
{
    tables_built = live_shared(sizeof *tables_built);
    struct estimate estimates[REPEATS];
    double typical_ns[REPEATS];
    live_columns("A look-up, six times over", "typical", "low", "high", NULL);
    for (int i = 0; i < REPEATS; i++) {
        estimates[i] = estimate_cost(iterate, PROCESSES, ITERATIONS);
        live_stop_escapee();
        typical_ns[i] = estimates[i].typical_ns;
        live_columns("", units_time(typical_ns[i]).text, units_time(estimates[i].low_ns).text,
                     units_time(estimates[i].high_ns).text, NULL);
    }
    double middle_ns = bl_median(typical_ns, REPEATS);
    int holding = 0;
    for (int i = 0; i < REPEATS; i++)
        holding += estimates[i].low_ns <= middle_ns && middle_ns <= estimates[i].high_ns;
    live_expect(*tables_built == (size_t)REPEATS * PROCESSES,
                "Each estimate comes from 7 fresh processes.");
    live_expect_timed(holding >= REPEATS - 1,
                      "At least five of the six ranges hold the median of the typical figures.");
}
