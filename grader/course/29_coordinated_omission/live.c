#include "grader/live/live.h"

#include "ex29.h"

enum {
    COUNT = 500,
    INTERVAL_NS = 2000000,
};

static void request(void)
{
    static int served;
    live_stall(++served == COUNT / 5 ? 100000000 : 200000);
}

int main(void)
{
    uint64_t latency_ns[COUNT] = {0}, late = 0;
    run_load(request, (struct schedule){live_now() + INTERVAL_NS, INTERVAL_NS, COUNT}, latency_ns);
    double values_ns[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        values_ns[i] = (double)latency_ns[i];
        late += latency_ns[i] > INTERVAL_NS;
    }
    printf("500 requests, one every 2 ms, to a server that stalls once for 100 ms:\n");
    live_row("took over 2 ms", "%s", units_of(late, "request").text);
    live_row("median", "%s", units_time(bl_median(values_ns, COUNT)).text);
    double p95_ns = bl_percentile(values_ns, COUNT, 95);
    live_row("p95", "%s", units_time(p95_ns).text);
    live_expect(late >= 49, "The stall is charged to all the requests that fell due during it, "
                            "which is about 50.");
    live_expect_timed(late <= 80 && live_near(p95_ns, 55e6, 1.3),
                      "Only a few more than that are late, and the p95 is about 55 ms.");
}
