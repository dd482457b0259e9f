#include "grader/live/live.h"

#include "ex23.h"
#include "grader/live/lucky_table.h"

int main(void)
{
    live_columns("A look-up, six times over", "typical", "low", "high", NULL);
    for (int i = 0; i < 6; i++) {
        struct estimate estimate = estimate_cost(time_one_iteration, 7, 20);
        live_stop_escapee();
        live_columns("", units_time(estimate.typical_ns).text, units_time(estimate.low_ns).text,
                     units_time(estimate.high_ns).text, NULL);
    }
}
