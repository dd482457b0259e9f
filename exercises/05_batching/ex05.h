/* Exercise 5: Batching. The comments are the rules you are graded on.
 *
 * Your code is C17, and runs in a sandbox. It may print and allocate. It may not open files, exec
 * or start threads. A crash, a memory error or an endless loop costs the checks that needed that
 * run. Time is simulated, and the processor's own cycle counter does not show it. One run of the
 * grader's may make about 25 million calls and clock readings. */
#ifndef EX05_H
#define EX05_H

#include <stdint.h>

enum {
    SAMPLE_NS = 1000000,
    ENOUGH_CALLS = 100000,
};

typedef uint64_t (*kernel_fn)(void); /* does the work once and returns its result */
typedef uint64_t (*clock_fn)(void);  /* monotonic nanoseconds since an arbitrary moment */

/* Two readings of the clock, and how often the kernel was called between them. */
struct sample {
    uint64_t start_ns;
    uint64_t end_ns;
    uint64_t calls;
};

/* Times one batch of calls of run, which may cost anything from nothing at all to 200 ms.
 *
 * - The sample lasts at least SAMPLE_NS, or else holds at least ENOUGH_CALLS calls.
 * - Reading the clock, at up to 100 ns a time, takes at most 1% of a sample of SAMPLE_NS or more.
 * - Try as many batches as you like on the way, within a budget: 2,000,000 calls in all, and no
 *   more time than 100 ms plus 20 calls. */
struct sample take_sample(kernel_fn run, clock_fn now);

/* The time for one call, fractions kept. The sample has at least one call. */
double ns_per_call(struct sample sample);

#endif
