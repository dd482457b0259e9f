#include "ex16.h"
#include "grader/checks/summary_protocol.h"

static_assert((int)MAX_VALUES == (int)SUMMARY_SET_LIMIT, "the largest set has MAX_VALUES values");

/* Entry 0 is p95, and 1 is percentile. */
void driver_run(unsigned entry, const void *input, void *output)
{
    summary_serve(entry == 0 ? p95 : NULL, percentile, input, output);
}
