/* The rules of taking samples, each judged apart so that one mistake breaks one of them.
 *
 * First the samples that a student reported are traced: found in the log of what really happened.
 * A sample carries both of its clock readings, and no two readings of a process are equal, so each
 * has one place. */
#ifndef GRADER_CHECKS_SAMPLING_H
#define GRADER_CHECKS_SAMPLING_H

#include "grader/checks/finding.h"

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

/* Each sample is two readings of now() and the calls between them, and none overlaps another. */
struct finding sampling_untrue(const struct trace *trace);

/* No batch that was long enough was thrown away after sampling began. Needs true samples. A filter
 * for slow batches shows only on a kernel that pauses for longer than a sample lasts. */
struct finding sampling_dropped(const struct trace *trace);

/* Each sample lasts sample_ns, less 10%. Not for a kernel that pauses or is still warming up. */
struct finding sampling_short(const struct trace *trace, uint64_t sample_ns);

/* Before the first sample the kernel itself ran for warmup_ns, less 10%, and that many times.
 * No other clock stood in for now() meanwhile. */
struct finding sampling_cold(const struct trace *trace, uint64_t warmup_ns, uint64_t warmup_calls);

/* sink is the wrapping sum of all that the kernel returned. */
struct finding sampling_unsunk(const struct trace *trace, uint64_t sink);

#endif
