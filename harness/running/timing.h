/* How one process divides its time. All the rivals of a round get the same. */
#ifndef HARNESS_RUNNING_TIMING_H
#define HARNESS_RUNNING_TIMING_H

#include "harness/running/options.h"

enum {
    BL_FEWEST_SAMPLES = 5 /* unless the calls are slow, or fewer were asked for */
};

struct bl_timing {
    /* A planned warm-up lasts warmup_ns, and is left out if that and sample_ns are both 0. Any
     * other goes on from there until the times are steady, or until warmup_cap_ns. */
    bool planned;
    uint64_t warmup_ns, warmup_cap_ns;
    uint64_t sample_ns; /* 0 for single calls */
    uint64_t samples;
    /* Slow calls get fewer samples, so as to keep within these. */
    uint64_t sampling_limit_ns, deadline_ns;
};

/* What the options ask for, before any planning. */
struct bl_timing bl_fixed_timing(const struct bl_options *options);

#endif
