/* The rules of clocks: the right one was read, and a time is the difference of its readings. */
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

/* The student's program can read the scenario in its own memory. So a figure that is right still
 * fails, with this, unless the log holds readings that could have given it. */
struct finding stopwatch_unmeasured(const char *figure);

/* True if two neighbouring readings have a mark with that tag between them, and no other mark whose
 * tag is from first_tag up to but not including end_tag. */
bool stopwatch_timed_alone(const struct run *run, unsigned tag, unsigned first_tag,
                           unsigned end_tag);

/* The rule "take all times from now". A glance at another clock, say for a progress line, breaks
 * no rule: these two find one that was used in place of now(). */

/* Another clock was read, and now() too seldom to time anything. */
struct finding stopwatch_other_clock(const struct run *run);

/* Before the process reached until_ns, the kernel ran for warmup_ns while another clock was read
 * again and again, and now() not at all. */
struct finding stopwatch_other_clock_in_warm_up(const struct run *run, unsigned process,
                                                unsigned kernel, uint64_t warmup_ns,
                                                uint64_t until_ns);

#endif
