/* Exercise 7: Constant folding. The comments are the rules you are graded on.
 *
 * Your file is compiled with -O2, and the grader sees what the optimiser knew about the inputs.
 *
 * Your code is C17, and runs in a sandbox. It may print and allocate. It may not open files, exec
 * or start threads. A crash, a memory error or an endless loop costs the checks that needed that
 * run. Time is simulated, and the processor's own cycle counter does not show it. */
#ifndef EX07_H
#define EX07_H

#include <stdint.h>

enum {
    KEY_COUNT = 100000,
    BUCKET_COUNT = 1024,
};

typedef uint64_t (*clock_fn)(void); /* monotonic nanoseconds since an arbitrary moment */

/* The work: the sum of key % buckets, for each key from 0 to keys - 1. */
static inline uint64_t sum_buckets(uint64_t keys, uint64_t buckets);

/* Calls sum_buckets with the values KEY_COUNT and BUCKET_COUNT, and returns the nanoseconds that
 * one call took, to within 2%. Take the times from now. One call is enough, but more are allowed.
 *
 * The call must really happen, and the compiler must not know the value of either argument. */
uint64_t time_sum(clock_fn now);

/* There are no more rules below this line, and nothing for you to call.
 *
 * Whether a compiler works out a loop in advance depends on its version. So that every compiler
 * behaves like a clever one, sum_buckets asks yours which arguments it knows. If it knows both, the
 * answer comes from a formula. If not, the work is done, and is told which of them was known. */
__attribute__((pure)) uint64_t sum_buckets_at_run_time(uint64_t keys, uint64_t buckets,
                                                       int keys_known, int buckets_known);

__attribute__((always_inline)) static inline uint64_t sum_buckets(uint64_t keys, uint64_t buckets)
{
    if (__builtin_constant_p(keys) && __builtin_constant_p(buckets)) {
        uint64_t laps = keys / buckets, rest = keys % buckets;
        return laps * (buckets * (buckets - 1) / 2) + rest * (rest - 1) / 2;
    }
    return sum_buckets_at_run_time(keys, buckets, __builtin_constant_p(keys),
                                   __builtin_constant_p(buckets));
}

#ifndef EX07_DEFINES_THE_WORK
#pragma GCC poison sum_buckets_at_run_time
#endif

#endif
