/* What happens inside one process: a cold call, a warm-up, then samples of a calibrated batch. The
 * clocks are injected, so a simulated machine can stand in. */
#ifndef HARNESS_RUNNING_SAMPLER_H
#define HARNESS_RUNNING_SAMPLER_H

#include "harness/running/cases.h"
#include "harness/running/options.h"
#include "harness/running/profile.h"
#include "harness/running/timing.h"

enum {
    BL_COUNTER_LIMIT = 8,
    BL_COUNTER_NAME_BYTES = 31,
};

enum bl_status {
    BL_OK,
    BL_FAILED, /* the case said so, or misused the loop */
    BL_CRASHED,
    BL_TIMED_OUT,
    BL_WRONG_ANSWER,
    BL_NOT_RUN, /* the run was interrupted first */
};

enum bl_work {
    BL_BYTES,
    BL_ITEMS,
    BL_WORK_COUNT
};

struct bl_clock {
    uint64_t (*now_ns)(void *context);
    uint64_t (*cpu_ns)(void *context);
    void *context;
    uint64_t (*waiting_ns)(void *context); /* ready to run, but without a CPU; may be NULL */
};

struct bl_job {
    const struct bl_case *benchmark;
    uint64_t seed;
    bool answer_only;    /* one iteration, for the oracle */
    uint64_t iterations; /* if not 0, just one sample of this many calls */
    struct bl_timing timing;
};

struct bl_counter {
    char name[4 * BL_COUNTER_NAME_BYTES + 1]; /* printable */
    double value;
};

struct bl_process {
    enum bl_status status;
    char reason[240]; /* printable; for any status but BL_OK */
    uint64_t answer;
    bool answered, settled, paused;
    bool cut_short; /* it took fewer samples, to end before the deadline */
    uint64_t cold_ns, warmup_ns, warmup_calls;
    uint64_t wall_ns, loop_ns; /* the whole process, and its warm-up and samples */
    uint64_t batch;            /* the calls in each sample */
    double call_wall_ns;       /* the least that a call took, with its pauses */
    /* These are over all the samples. Pauses count only in the last. */
    double mean_ns, cpu_ns; /* for one call */
    double cpu_share;       /* the second over the first */
    double waiting_share;   /* the part of the time in which it waited for a CPU */
    struct bl_profile profile;
    size_t copied_bytes; /* the largest object that bl_opaque copied in the cold call, or 0 */
    uint64_t work[BL_WORK_COUNT]; /* in one call, or 0 if the case did not say */
    struct bl_counter counters[BL_COUNTER_LIMIT];
    size_t counter_count, sample_count;
    uint64_t *elapsed_ns; /* one for each sample; the caller frees it */
};

/* The options time a job that has no timing of its own. */
struct bl_process bl_sample(const struct bl_job *job, const struct bl_options *options,
                            const struct bl_clock *clock);

/* The process that a running case is filling in. */
struct bl_process *bl_process_of(struct bl_state *state);

/* The first failure sticks. */
__attribute__((format(printf, 3, 4))) void
bl_process_fail(struct bl_process *process, enum bl_status status, const char *format, ...);

double bl_per_call_ns(const struct bl_process *process, size_t sample);

#endif
