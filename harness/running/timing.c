#include "harness/running/timing.h"

struct bl_timing bl_fixed_timing(const struct bl_options *options)
{
    return (struct bl_timing){.warmup_ns = options->warmup_ms * 1000000,
                              .warmup_cap_ns = options->warmup_cap_ms * 1000000,
                              .sample_ns = options->sample_us * 1000,
                              .samples = options->samples,
                              .sampling_limit_ns = UINT64_MAX,
                              .deadline_ns = options->timeout_s * 1000000000};
}
