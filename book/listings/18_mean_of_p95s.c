/* A model of two servers: a busy healthy one, and a sick one that gets little traffic. */
#include "harness/statistics/summary.h"

#include <stdio.h>

int main(void)
{
    double latencies_ms[1000];
    for (int i = 0; i < 1000; i++)
        latencies_ms[i] = i < 980 ? 10 : 1000;

    double healthy_ms = bl_percentile(latencies_ms, 980, 95);
    double sick_ms = bl_percentile(latencies_ms + 980, 20, 95);
    printf("dashboard:    p95 %.0f ms\n", (healthy_ms + sick_ms) / 2);
    printf("all requests: p95 %.0f ms\n", bl_percentile(latencies_ms, 1000, 95));
}
