/* What one process's batches show about the case: how long it took to warm up, and whether some
 * of its time goes into rare, slow calls that a median does not see. */
#ifndef HARNESS_PROFILE_H
#define HARNESS_PROFILE_H

#include <stddef.h>
#include <stdint.h>

struct bl_batch {
    uint64_t began_ns; /* since the end of the cold call */
    uint64_t timed_ns, calls;
};

struct bl_profile {
    uint64_t warm_after_ns;  /* when the times first reached their final level */
    uint64_t stall_after_ns; /* when the first long stall had begun; 0 if stalls cost little */
    double warm_mean_ns;     /* for a call, over all the warm batches */
};

/* There is at least one batch. Only the first comparable_count, at least 1, are long enough to show
 * the level. waiting_share of the time went into waiting for a CPU, and is not the case's own. */
struct bl_profile bl_profile_of(const struct bl_batch *batches, size_t count,
                                size_t comparable_count, double waiting_share);

#endif
