/* A model of a service that gets slower, measured by a client that gives up after 100 ms. */
#include "harness/statistics/summary.h"

#include <stdio.h>

enum {
    REQUESTS = 100,
};

static double latency_ms(int request, double query_ms)
{
    return request % 10 == 0 ? query_ms : 10; /* one in ten needs the database */
}

int main(void)
{
    for (int query_ms = 40; query_ms <= 160; query_ms *= 2) {
        double answered_ms[REQUESTS];
        size_t count = 0;
        for (int i = 0; i < REQUESTS; i++)
            if (latency_ms(i, query_ms) <= 100)
                answered_ms[count++] = latency_ms(i, query_ms);
        printf("queries take %3d ms: p95 %.0f ms\n", query_ms,
               bl_percentile(answered_ms, count, 95));
    }
}
