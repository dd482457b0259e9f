#define EX07_DEFINES_THE_WORK
#include "grader/live/live.h"

#include "ex07.h"

static const char *volatile known = "both, or the result is unused";

__attribute__((always_inline)) static inline uint64_t sum(uint64_t keys, uint64_t buckets)
{
    uint64_t total = 0;
    for (uint64_t key = 0; key < keys; key++)
        total += key % buckets;
    return total;
}

/* Each branch is what the compiler makes of the loop when it knows that much. */
uint64_t sum_buckets_at_run_time(uint64_t keys, uint64_t buckets, int keys_known, int buckets_known)
{
    known = buckets_known ? "the number of buckets" : keys_known ? "the number of keys" : "neither";
    if (buckets_known)
        return sum(keys, BUCKET_COUNT);
    return keys_known ? sum(KEY_COUNT, buckets) : sum(keys, buckets);
}

int main(void)
{
    printf("100,000 remainders by 1024, three times:\n");
    for (int i = 0; i < 3; i++)
        live_row("your time", "%s", units_time((double)time_sum(live_now)).text);
    live_row("inputs that were known", "%s", known);
    live_expect(strcmp(known, "neither") == 0,
                "The compiler knows neither input, so that every remainder is a real division.");
}
