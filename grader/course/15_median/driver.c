#include "ex15.h"
#include "grader/checks/summary_protocol.h"

static_assert((int)MAX_VALUES == (int)SUMMARY_SET_LIMIT, "the largest set has MAX_VALUES values");

void driver_run(unsigned entry, const void *input, void *output)
{
    (void)entry;
    summary_serve(median, NULL, input, output);
}
