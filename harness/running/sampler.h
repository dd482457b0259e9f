/* What happens inside one process: a cold call, a warm-up, then samples of a calibrated batch. The
 * clocks are injected, so a simulated machine can stand in. */
#ifndef HARNESS_RUNNING_SAMPLER_H
#define HARNESS_RUNNING_SAMPLER_H

#include "harness/running/cases.h"
#include "harness/running/hot_code.h"
#include "harness/running/options.h"
#include "harness/running/profile.h"

#include <signal.h>

enum {
    BL_COUNTER_LIMIT = 8,
    BL_COUNTER_NAME_BYTES = 31,
    BL_FEWEST_SAMPLES = 5, /* unless the calls are slow, or fewer were asked for */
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
    /* A wall clock that stands still while the thread waits for a CPU. It may be NULL. */
    uint64_t (*own_ns)(void *context);
};

/* How one process divides its time. All the rivals of a round get the same. */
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

enum bl_counting {
    BL_NOT_COUNTED,
    BL_BY_HARDWARE, /* the process reads a counter of instructions in place of its CPU clock */
    BL_BY_VALGRIND, /* which runs the process, and follows the sampler's CPU watch */
};

struct bl_job {
    const struct bl_case *benchmark;
    uint64_t seed;
    bool answer_only;          /* one iteration, to check its answer */
    uint64_t iterations;       /* if not 0, just one sample of this many calls */
    enum bl_counting counting; /* if the iterations are counted, a cold call comes first */
    struct bl_timing timing;   /* for any other job */
    size_t link;               /* which of its side's programs is to run */
    bool has_cpu;
    int cpu; /* to start on: the one that its rival has just left */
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
    struct bl_hot_code hot_code;
    int cpu;                      /* on which it ended */
    uint64_t work[BL_WORK_COUNT]; /* in one call, or 0 if the case did not say */
    struct bl_counter counters[BL_COUNTER_LIMIT];
    size_t counter_count, sample_count;
    uint64_t *elapsed_ns; /* one for each sample; the caller frees it */
};

struct bl_process bl_sample(const struct bl_job *job, const struct bl_clock *clock);

/* For a signal handler: whether a case is past its cold call, inside its loop and not paused. */
extern volatile sig_atomic_t bl_is_timing;

/* The first failure sticks. */
__attribute__((format(printf, 3, 4))) void
bl_process_fail(struct bl_process *process, enum bl_status status, const char *format, ...);

/* For a process that was measured from outside: replaces its samples and figures with this one. */
void bl_set_only_sample(struct bl_process *process, uint64_t elapsed_ns, uint64_t calls);

double bl_per_call_ns(const struct bl_process *process, size_t sample);

#endif
