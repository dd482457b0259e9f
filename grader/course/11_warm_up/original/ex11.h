/* Exercise 11: Warm-up. The comments are the rules you are graded on.
 *
 * Your code is C17, and runs in a sandbox. It may print and allocate. It may not open files, exec
 * or start threads. A crash, a memory error or an endless loop costs the checks that needed that
 * run. Time is simulated, and the processor's own cycle counter does not show it. One run of the
 * grader's may make about 25 million calls and clock readings. */
#ifndef EX11_H
#define EX11_H

#include <stdint.h>

enum {
    WARMUP_NS = 300000000,
    WARMUP_CALLS = 5,
    SAMPLE_NS = 10000000,
    SAMPLE_COUNT = 30,
};

typedef uint64_t (*kernel_fn)(void); /* does the work once and returns its result */
typedef uint64_t (*clock_fn)(void);  /* monotonic nanoseconds since an arbitrary moment */

/* Two readings of the clock, and how often the kernel was called between them. */
struct sample {
    uint64_t start_ns;
    uint64_t end_ns;
    uint64_t calls;
};

/* Fills in SAMPLE_COUNT samples of at least SAMPLE_NS each, which do not overlap.
 *
 * Before the first of them begins, the kernel has itself run for at least WARMUP_NS, and has been
 * called at least WARMUP_CALLS times. A warm call takes between 3 µs and 400 ms. Take all times
 * from now. The grader's limit on calls is sized for 30 s with its fastest kernel. */
void sample_warm(kernel_fn run, clock_fn now, struct sample samples[SAMPLE_COUNT]);

#endif
