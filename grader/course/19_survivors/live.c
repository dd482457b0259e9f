#include "grader/live/live.h"

#include "ex19.h"

enum {
    COUNT = 1000,
    LIMIT_MS = 100,
};

static struct summary show(const char *label, double typical_ms, double failing_share)
{
    static struct request requests[COUNT];
    struct bl_random random = {1};
    for (size_t i = 0; i < COUNT; i++) {
        double ms = typical_ms * exp(0.6 * bl_random_normal(&random));
        if (bl_random_between(&random, 0, 1) < failing_share)
            requests[i] = (struct request){FAILED, 0.3};
        else
            requests[i] =
                (struct request){ms < LIMIT_MS ? COMPLETED : TIMED_OUT, fmin(ms, LIMIT_MS)};
    }
    struct summary summary = summarise(requests, COUNT);
    live_row(label, "p50 %s%s, p95 %s%s; %zu done, %zu failed, %zu timed out",
             summary.p50.at_least ? "≥ " : "", units_time(summary.p50.ms * 1e6).text,
             summary.p95.at_least ? "≥ " : "", units_time(summary.p95.ms * 1e6).text,
             summary.completed, summary.failed, summary.timed_out);
    return summary;
}

int main(void)
{
    printf("Generated data: 1,000 requests, with a time-out of 100 ms.\n");
    struct summary healthy = show("healthy", 20, 0);
    struct summary slow = show("ten times slower", 200, 0);
    struct summary down = show("database down for 60%", 20, 0.6);
    live_expect(slow.p50.at_least && slow.p95.at_least && slow.timed_out > COUNT / 2,
                "Most requests time out on the slow day, so both percentiles are only bounds.");
    live_expect(live_near(down.p50.ms, healthy.p50.ms, 1.2) && down.failed > COUNT / 2,
                "With the database down, the percentiles look healthy and only the counts do not.");
}
