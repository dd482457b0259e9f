/* The rules of taking samples, each judged apart so that one mistake breaks one of them. */
#ifndef GRADER_CHECKS_SAMPLING_H
#define GRADER_CHECKS_SAMPLING_H

#include "grader/checks/finding.h"
#include "grader/checks/trace.h"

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
