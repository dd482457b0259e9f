/* Exercise 13: Cold start. The comments are the rules you are graded on.
 *
 * Your code is C17, and runs in a sandbox. It may print and allocate. It may not open files, exec
 * or start threads. A crash, a memory error or an endless loop costs the checks that needed that
 * run. Time is simulated, and the processor's own cycle counter does not show it. One run of the
 * grader's may make about 25 million calls and clock readings. */
#ifndef EX13_H
#define EX13_H

#include <stdint.h>

enum {
    WARMUP_NS = 300000000,
    WARMUP_CALLS = 5,
    SAMPLE_NS = 10000000,
};

typedef uint64_t (*kernel_fn)(void); /* does the work once and returns its result */
typedef uint64_t (*clock_fn)(void);  /* monotonic nanoseconds since an arbitrary moment */

struct costs {
    double first_ns;  /* the time of the very first call, alone, to within 2% */
    double steady_ns; /* the time for one warm call, to within 5% */
};

/* Measures a kernel that has never been called. Take all times from now.
 *
 * The kernel is warm once it has run for WARMUP_NS and been called WARMUP_CALLS times; the first
 * call counts towards both. From then on the machine is steady, so one batch of SAMPLE_NS is
 * enough, though you may take more. A warm call takes between 4 µs and 200 ms, and a reading of the
 * clock 20 ns. The grader's limit on calls is sized for 10 s with its fastest kernel. */
struct costs measure(kernel_fn run, clock_fn now);

#endif
