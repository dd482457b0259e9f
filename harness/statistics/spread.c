#include "harness/statistics/spread.h"

#include "harness/statistics/summary.h"

struct bl_spread bl_spread_of(const double *values, size_t count)
{
    struct bl_spread spread = {.q1 = bl_percentile(values, count, 25),
                               .q3 = bl_percentile(values, count, 75)};
    spread.iqr = spread.q3 - spread.q1;
    spread.low_fence = spread.q1 - 1.5 * spread.iqr;
    spread.high_fence = spread.q3 + 1.5 * spread.iqr;
    for (size_t i = 0; i < count; i++)
        spread.outlier_count += bl_is_outlier(&spread, values[i]);
    return spread;
}

bool bl_is_outlier(const struct bl_spread *spread, double value)
{
    return value < spread->low_fence || value > spread->high_fence;
}
