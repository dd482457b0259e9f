#include "grader/live/live.h"

#include "ex11.h"

int main(void)
{
    struct sample samples[SAMPLE_COUNT] = {0};
    sample_warm(live_filling_cache, live_now, samples);
    printf("Look-ups in a cache that fills as it is used, sample by sample:\n");
    double times_ns[SAMPLE_COUNT];
    for (size_t i = 0; i < SAMPLE_COUNT; i++)
        times_ns[i] = (double)(samples[i].end_ns - samples[i].start_ns) / (double)samples[i].calls;
    live_series(times_ns, SAMPLE_COUNT);
    live_expect_timed(live_near(bl_median(times_ns, 3), bl_median(times_ns, SAMPLE_COUNT), 2),
                      "The bars are roughly level: the first are as warm as the rest.");
}
