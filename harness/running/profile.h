/* What one process's batches show about the case: how long it took to warm up, and whether some
 * of its time goes into rare, slow calls that a median does not see. */
#ifndef HARNESS_RUNNING_PROFILE_H
#define HARNESS_RUNNING_PROFILE_H

#include <stddef.h>
#include <stdint.h>

/* How far a process has come since the end of its cold call. */
struct bl_moment {
    uint64_t ns, calls;
};

struct bl_batch {
    struct bl_moment began;
    uint64_t timed_ns; /* without pauses, and without waiting for a CPU */
    uint64_t calls;
};

struct bl_profile {
    struct bl_moment warm;  /* when the times first reached their final level */
    struct bl_moment stall; /* when the first long stall had begun; 0 if stalls cost little */
    uint64_t level_calls;   /* a warm-up of more calls than this would have passed for the level */
    uint64_t calls;         /* and a stall after more than this was not reached */
    double warm_mean_ns;    /* for a call, over all the warm batches */
};

/* There is at least one batch. Only the first comparable_count, at least 1, are long enough to show
 * the level. waiting_share of the wall time went into waiting for a CPU. */
struct bl_profile bl_profile_of(const struct bl_batch *batches, size_t count,
                                size_t comparable_count, double waiting_share);

#endif
