#include "grader/live/live.h"

#include "ex18.h"

enum {
    NODES = 4,
};

/* Returns true if the p95 was right. */
static bool show(size_t sick_requests)
{
    static double latencies_ms[MAX_REQUESTS];
    struct node nodes[NODES];
    struct bl_random random = {1};
    size_t used = 0;
    for (size_t i = 0; i < NODES; i++) {
        bool sick = i == NODES - 1;
        nodes[i] = (struct node){latencies_ms + used, sick ? sick_requests : 2000};
        for (size_t r = 0; r < nodes[i].requests; r++)
            latencies_ms[used++] = (sick ? 400 : 10) * exp(0.3 * bl_random_normal(&random));
    }
    double yours_ms = pooled_p95(nodes, NODES), true_ms = bl_percentile(latencies_ms, used, 95);
    live_columns(units_of(sick_requests, "request").text, units_time(yours_ms * 1e6).text,
                 units_time(true_ms * 1e6).text, NULL);
    return live_near(yours_ms, true_ms, LIVE_EXACTLY);
}

int main(void)
{
    printf("Generated data: three nodes serve 2,000 requests each in about 10 ms, and a sick one\n"
           "takes about 400 ms.\n\n");
    live_columns("The sick node serves", "your p95", "true p95", NULL);
    bool agree = true;
    for (size_t requests = 20; requests <= 2000; requests *= 10)
        agree &= show(requests);
    live_expect(agree, "Your p95 is the true one in every row. It jumps only once the sick node "
                       "serves over 5% of the requests.");
}
