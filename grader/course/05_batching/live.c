#include "grader/live/live.h"

#include "ex05.h"

enum {
    SINGLE_CALLS = 31,
    MOST_SAMPLES = 15,
    PATIENCE_NS = 200000000,
};

static uint64_t steps;

static uint64_t work(void)
{
    return live_spin(steps);
}

/* One sample of a millisecond is ruined whenever another process gets a turn inside it. That can
 * only add time, and the work is the same on every call, so the quickest of several is kept. */
static struct sample undisturbed_sample(void)
{
    uint64_t start_ns = live_now();
    struct sample best = take_sample(work, live_now);
    for (int i = 1; i < MOST_SAMPLES && live_now() - start_ns < PATIENCE_NS; i++) {
        struct sample sample = take_sample(work, live_now);
        if (ns_per_call(sample) < ns_per_call(best))
            best = sample;
    }
    return best;
}

int main(void)
{
    bool long_enough = true, as_expected = true;
    live_columns("Best of several samples", "your batch", "your figure", "one by one", NULL);
    for (steps = 1; steps <= 1000000; steps *= 100) {
        struct sample sample = undisturbed_sample();
        double singles_ns[SINGLE_CALLS];
        for (size_t i = 0; i < SINGLE_CALLS; i++)
            singles_ns[i] = live_time_ns(work);
        double batched_ns = ns_per_call(sample), single_ns = bl_median(singles_ns, SINGLE_CALLS);
        live_columns(units_of(steps, "multiplication").text, units_count(sample.calls).text,
                     units_time(batched_ns).text, units_time(single_ns).text, NULL);
        long_enough &= sample.end_ns - sample.start_ns >= SAMPLE_NS || sample.calls >= ENOUGH_CALLS;
        if (steps == 1)
            as_expected &= batched_ns < single_ns / 2;
        else if (steps >= 10000)
            as_expected &= live_near(batched_ns, single_ns, 1.3);
    }
    live_expect(long_enough, "Every batch lasts 1 ms or holds 100,000 calls.");
    live_expect_timed(as_expected, "The two figures agree for the two largest sizes. For the "
                                   "smallest, one by one is far higher, being mostly the clock.");
}
