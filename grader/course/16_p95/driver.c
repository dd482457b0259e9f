#include "ex16.h"
#include "grader/checks/summary_protocol.h"

#include <assert.h>

static_assert((int)MAX_VALUES == (int)SUMMARY_SET_LIMIT, "the largest set has MAX_VALUES values");

static double serve_p95(const double *values, size_t count, unsigned percent)
{
    (void)percent;
    return p95(values, count);
}

/* Entry 0 is p95, and 1 is percentile. */
void driver_run(unsigned entry, const void *input, void *output)
{
    summary_serve(entry == 0 ? serve_p95 : percentile, input, output);
}
