#include "grader/runtime/runtime.h"
#include "protocol.h"

void driver_run(unsigned entry, const void *input, void *output)
{
    const struct interval *intervals = input;
    const struct conversion *conversions = input;
    uint64_t *answers = output;
    for (unsigned i = 0; i < CASE_COUNT; i++) {
        runtime_progress(i);
        answers[i] = entry == ENTRY_ELAPSED
                         ? elapsed_ns(intervals[i].start, intervals[i].end)
                         : ticks_to_ns(conversions[i].ticks, conversions[i].ticks_per_second);
    }
}
