/* The reference stopwatch: warm up, calibrate a batch, take samples, consume every result. The
 * clock and the work are injected, so the same code measures real and simulated machines. */
#ifndef HARNESS_RUNNING_MEASURE_H
#define HARNESS_RUNNING_MEASURE_H

#include <stddef.h>
#include <stdint.h>

struct bl_subject {
    /* Does the work that many times and returns the wrapping sum of its results. */
    uint64_t (*run)(void *context, uint64_t calls);
    uint64_t (*now_ns)(void *context);
    void *context;
};

struct bl_plan {
    uint64_t warmup_ns, warmup_calls; /* warm up for at least both */
    uint64_t sample_ns;               /* the shortest sample */
    size_t sample_count;
};

struct bl_measurement {
    double median_ns, p95_ns;
    uint64_t sink;
};

/* Stores each sample's time for one call in per_call_ns, which has room for sample_count. */
struct bl_measurement bl_measure(const struct bl_subject *subject, const struct bl_plan *plan,
                                 double *per_call_ns);

/* A clock for bl_subject that reads CLOCK_MONOTONIC and ignores its argument. */
uint64_t bl_monotonic_ns(void *context);

#endif
