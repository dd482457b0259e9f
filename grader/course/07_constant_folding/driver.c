#define EX07_DEFINES_THE_WORK
#include "grader/runtime/runtime.h"
#include "protocol.h"

static uint64_t cost_ns;
static unsigned current;

PROGRAM_API uint64_t sum_buckets_at_run_time(uint64_t keys, uint64_t buckets, int keys_known,
                                             int buckets_known)
{
    bool as_asked = keys == KEY_COUNT && buckets == BUCKET_COUNT;
    runtime_mark(current,
                 (keys_known ? KEYS_KNOWN : 0U) | (buckets_known ? BUCKETS_KNOWN : 0U) |
                     (as_asked ? 0U : OTHER_VALUES),
                 buckets_known ? cost_ns / 5 : cost_ns);
    return keys + buckets;
}

void driver_run(unsigned entry, const void *input, void *output)
{
    (void)entry;
    for (current = 0; current < ROUND_COUNT; current++) {
        cost_ns = ((const uint64_t *)input)[current];
        runtime_mark(ROUND_COUNT, 0, 0); /* keeps the rounds apart in the log */
        ((uint64_t *)output)[current] = time_sum(runtime_now);
    }
}
