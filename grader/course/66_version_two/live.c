#include "grader/live/review.h"

#include "ex66.h"

enum {
    WORDS = 100000,
    PREPARING_STEPS = 1,
    IMPROVED_CASE = 5,
};

/* Checksums a case's input, which is made when it is first needed. The runs share one process,
 * to keep them short. */
static double time_checksum(unsigned number, size_t words)
{
    static uint64_t inputs[CASES][WORDS];
    uint64_t *input = inputs[number % CASES], start_ns = live_now(), sum = 0;
    if (input[0] == 0)
        for (size_t i = 0; i < WORDS; i++)
            input[i] = live_spin(PREPARING_STEPS) | 1;
    for (size_t i = 0; i < words; i++)
        sum = bl_random_next(&(struct bl_random){sum ^ input[i]});
    live_sink = sum;
    return (double)(live_now() - start_ns);
}

static double version_1(unsigned number)
{
    return time_checksum(number, WORDS);
}

/* It has learnt to skip a tenth of one case's input, and is otherwise the same. */
static double version_2(unsigned number)
{
    return time_checksum(number, number == IMPROVED_CASE ? WORDS - WORDS / 10 : WORDS);
}

int main(void)
{
    struct conclusion found = compare_versions(version_1, version_2);
    live_stop_escapee();
    live_row("the speed-up", "%.3f", found.speedup);
    live_conclude("version 2 is at least 4% faster", found.claim_holds);
}
