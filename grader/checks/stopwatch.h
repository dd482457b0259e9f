/* For exercises in which the student picks a clock and times one call of a kernel with it. */
#ifndef GRADER_CHECKS_STOPWATCH_H
#define GRADER_CHECKS_STOPWATCH_H

#include "grader/checks/finding.h"

/* 600 s and 30 µs. As a float, of seconds or of nanoseconds, it is about 30 µs out. */
#define STOPWATCH_BEYOND_FLOAT_NS UINT64_C(600000030000)

/* The kernel was called exactly once. */
struct finding stopwatch_miscalled(const struct run *run, unsigned kernel);

/* measured_ns is the wall time of that call, to within tolerance_ns. name is what to call it. The
 * kernel has no jitter. */
struct finding stopwatch_wrong_wall(const struct run *run, unsigned kernel, const char *name,
                                    uint64_t measured_ns, uint64_t tolerance_ns);

/* The same for the time that the call spent on the processor. */
struct finding stopwatch_wrong_cpu(const struct run *run, unsigned kernel, const char *name,
                                   uint64_t measured_ns, uint64_t tolerance_ns);

/* A clock that the run read although its step is over tolerance_ns, or SOURCE_COUNT. */
enum clock_source stopwatch_coarse_source(const struct run *run, uint64_t tolerance_ns);

bool stopwatch_agrees(uint64_t measured_ns, uint64_t true_ns, uint64_t tolerance_ns);

#endif
