#include "grader/live/live.h"

#include "ex13.h"

/* Returns how many times as long the first call took. */
static double show(const char *label, kernel_fn kernel)
{
    struct costs costs = measure(kernel, live_now);
    live_columns(label, units_time(costs.first_ns).text, units_time(costs.steady_ns).text,
                 live_number(costs.first_ns / costs.steady_ns).text, NULL);
    return costs.first_ns / costs.steady_ns;
}

int main(void)
{
    live_columns("", "first", "steady", "ratio", NULL);
    show("sort 1,000 numbers", live_sort);
    double lazy = show("look up in a lazy table", live_lazy_table);
    show("a cache that fills", live_filling_cache);
    live_expect_timed(lazy > 1000, "The lazy table's first call, which builds it, takes over "
                                   "1,000 times as long as a steady one.");
}
