/* Finds the samples that a student reported in the log of what really happened. A sample carries
 * both of its clock readings, and no two readings of a process are equal, so each has one place. */
#ifndef GRADER_CHECKS_TRACE_H
#define GRADER_CHECKS_TRACE_H

#include "grader/engine/judge.h"

#include <assert.h>

enum {
    TRACE_SAMPLE_LIMIT = 64,
};

/* The layout of struct sample in the exercises' headers. */
struct claimed_sample {
    uint64_t start_ns, end_ns, calls;
};

/* How things stood at one clock reading. Counts are of the traced kernel. */
struct moment {
    bool found;
    enum clock_source source;
    unsigned process;
    uint64_t at_ns; /* true time */
    uint64_t calls, busy_ns, cold_calls, sum;
    uint64_t readings;
};

struct traced_sample {
    size_t index; /* in the student's array */
    struct claimed_sample claimed;
    struct moment start, end;
    bool is_placed; /* both readings were taken, by one process and in that order */
};

struct trace {
    const struct run *run;
    unsigned kernel;
    size_t count;
    struct traced_sample samples[TRACE_SAMPLE_LIMIT]; /* by their claimed start */
    const struct traced_sample *first; /* the earliest whose start is a real reading, or NULL */
    size_t cold_count;                 /* of placed samples that hold a cold call */
    double cost_ns;                    /* what a warm call of the kernel truly costs */
    /* The time for one call as each sample claims it, but for those with no calls or no length. */
    size_t timed_count;
    double per_call_ns[TRACE_SAMPLE_LIMIT];
};

/* samples is an array of count of the exercise's struct sample, at most TRACE_SAMPLE_LIMIT. */
void trace_samples(struct trace *trace, const struct run *run, unsigned kernel, const void *samples,
                   size_t count);

/* The same for a constant count. It does not compile if the samples would not fit a trace. */
#define TRACE_SAMPLES(trace, run, kernel, samples, count)                                          \
    do {                                                                                           \
        static_assert((size_t)(count) <= TRACE_SAMPLE_LIMIT, "too many samples for a trace");      \
        static_assert(sizeof *(samples) == sizeof(struct claimed_sample), "not a sample");         \
        trace_samples(trace, run, kernel, samples, count);                                         \
    } while (0)

#endif
