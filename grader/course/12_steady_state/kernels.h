/* The warm-up curves that exercise 12 is graded on, and the wrong rules that they tell apart. */
#ifndef GRADER_COURSE_12_KERNELS_H
#define GRADER_COURSE_12_KERNELS_H

#include "grader/checks/diagnosis.h"
#include "grader/course/12_steady_state/protocol.h"

/* No run of windows is within 0.1% of the tolerance, so rounding never decides a verdict. */
void kernels_fill(struct judge *judge, struct question *question);

/* Completes "On a kernel that ...". */
const char *kernel_name(size_t index);

struct window_range {
    double fastest_ns, slowest_ns;
    double percent; /* by which the slowest is above the fastest */
};

/* Of the count windows that come just before windows_ns[end]. */
struct window_range kernel_range(const double *windows_ns, size_t end, size_t count);

/* Rules out each wrong rule that would not have taken just that many of these windows. */
void mistakes_weigh(struct diagnosis *diagnosis, const double *windows_ns, size_t taken);

#endif
