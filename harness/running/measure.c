#include "harness/running/measure.h"

#include "harness/statistics/summary.h"

#include <time.h>

uint64_t bl_monotonic_ns(void *context)
{
    (void)context;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

static uint64_t time_batch(const struct bl_subject *subject, uint64_t calls, uint64_t *sink)
{
    uint64_t start_ns = subject->now_ns(subject->context);
    *sink += subject->run(subject->context, calls);
    return subject->now_ns(subject->context) - start_ns;
}

struct bl_measurement bl_measure(const struct bl_subject *subject, const struct bl_plan *plan,
                                 double *per_call_ns)
{
    struct bl_measurement result = {0};
    uint64_t batch = 1;
    for (uint64_t spent_ns = 0, calls = 0;
         spent_ns < plan->warmup_ns || calls < plan->warmup_calls;) {
        uint64_t elapsed_ns = time_batch(subject, batch, &result.sink);
        spent_ns += elapsed_ns;
        calls += batch;
        if (elapsed_ns < plan->sample_ns)
            batch *= 2;
    }
    for (size_t taken = 0; taken < plan->sample_count;) {
        uint64_t elapsed_ns = time_batch(subject, batch, &result.sink);
        if (elapsed_ns < plan->sample_ns)
            batch *= 2;
        else
            per_call_ns[taken++] = (double)elapsed_ns / (double)batch;
    }
    result.median_ns = bl_median(per_call_ns, plan->sample_count);
    result.p95_ns = bl_percentile(per_call_ns, plan->sample_count, 95);
    return result;
}
