/* Decides when a warm-up is over, and learns the size of a batch on the way. */
#ifndef HARNESS_RUNNING_WARMUP_H
#define HARNESS_RUNNING_WARMUP_H

#include "harness/running/sampler.h"

struct bl_warmup {
    const struct bl_timing *timing;
    uint64_t full_batch_ns; /* a shorter batch is doubled */
    uint64_t batch;         /* how many calls to make next */
    uint64_t spent_ns, calls;
    bool settled;
    double fastest_ns;   /* wall time for a call, in the fastest batch of full length */
    double *per_call_ns; /* one for each batch of full length; the caller frees it */
    size_t count, room, next_check;
};

struct bl_warmup bl_warmup_start(const struct bl_timing *timing);

/* Takes the batch just made: its wall time, and the part of that which was not paused. Returns
 * true when the warm-up is over. */
bool bl_warmup_add(struct bl_warmup *warmup, uint64_t wall_ns, uint64_t timed_ns);

/* How many calls fill a sample of this length; at least 1. */
uint64_t bl_warmup_batch_for(const struct bl_warmup *warmup, uint64_t sample_ns);

#endif
