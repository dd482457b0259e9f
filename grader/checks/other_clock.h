/* The rule "take all times from now". A glance at another clock, say for a progress line, breaks
 * no rule: these find one that was used in place of now(). */
#ifndef GRADER_CHECKS_OTHER_CLOCK_H
#define GRADER_CHECKS_OTHER_CLOCK_H

#include "grader/checks/finding.h"

/* Another clock was read, and now() too seldom to time anything. */
struct finding other_clock_throughout(const struct run *run);

/* Before the process reached until_ns, the kernel ran for warmup_ns while another clock was read
 * again and again, and now() not at all. */
struct finding other_clock_in_warm_up(const struct run *run, unsigned process, unsigned kernel,
                                      uint64_t warmup_ns, uint64_t until_ns);

#endif
