#include "grader/live/live.h"

#include "ex17.h"

enum {
    COUNT = 200,
    JOB_NS = 10000,
    STALL_NS = 100000,
};

static bool kept_every_sample = true;

/* A job that never varied would have an IQR near 0, and fences so close that the least tremor of
 * the machine would be an outlier. So this one's length varies by 7% either way. It watches the
 * clock to keep to that length, even if the processor changes speed. Interruptions still show. */
static struct spread show(const char *label, size_t stall_every)
{
    struct bl_random random = {1};
    double times_ns[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        uint64_t length_ns = (uint64_t)(JOB_NS * bl_random_between(&random, 0.93, 1.07));
        uint64_t start_ns = live_now();
        live_stall(length_ns);
        if ((i + 1) % stall_every == 0)
            live_stall(STALL_NS);
        times_ns[i] = live_since_ns(start_ns);
    }
    double reference_ns = bl_percentile(times_ns, COUNT, 95);
    bool flagged[COUNT];
    struct spread spread = describe(times_ns, COUNT, flagged);
    kept_every_sample &= spread.p95 == reference_ns;
    live_row(label, "median %s, p95 %s, IQR %s", units_time(spread.median).text,
             units_time(spread.p95).text, units_time(spread.iqr).text);
    live_row("", "%s, %s", units_of(spread.outliers, "outlier").text,
             spread.noisy ? "noisy" : "not noisy");
    return spread;
}

int main(void)
{
    printf("200 runs of a job that takes about 10 µs:\n");
    struct spread clean = show("none stalls", COUNT + 1);
    struct spread rare = show("every 15th stalls", 15);
    struct spread often = show("every 5th stalls", 5);
    live_expect(kept_every_sample, "Each p95 is that of all 200 samples, so it shows the stalls.");
    live_expect_timed(
        !clean.noisy && !rare.noisy && often.noisy,
        "Only the last row is noisy, since only there do over 10% of the runs stall.");
}
