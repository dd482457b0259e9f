#define EX07_DEFINES_THE_WORK
#include "grader/checks/driver.h"
#include "protocol.h"

DRIVE_CASES(ROUND_COUNT, uint64_t, uint64_t)

PROGRAM_API uint64_t sum_buckets_at_run_time(uint64_t keys, uint64_t buckets, int keys_known,
                                             int buckets_known)
{
    uint64_t known = (keys_known ? KEYS_KNOWN : 0U) | (buckets_known ? BUCKETS_KNOWN : 0U);
    bool as_asked = keys == KEY_COUNT && buckets == BUCKET_COUNT;
    runtime_mark(asked_index, as_asked ? known : OTHER_VALUES, buckets_known ? *asked / 5 : *asked);
    return keys + buckets;
}

static void ask(void)
{
    runtime_mark(ROUND_COUNT, 0, 0); /* keeps the rounds apart in the log */
    *answer = time_sum(runtime_now);
}
