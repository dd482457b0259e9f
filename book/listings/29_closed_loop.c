/* A load test of a model server that answers in 1 ms, but freezes once for 5 s. */
#include "harness/statistics/summary.h"

#include <math.h>
#include <stdio.h>

int main(void)
{
    static double latency_ms[2000];
    size_t sent = 0;
    for (double now_ms = 0; now_ms < 20000; sent++) {
        latency_ms[sent] = sent == 500 ? 5000 : 1; /* send, and wait for the reply */
        now_ms += fmax(latency_ms[sent], 10);      /* 100 requests a second */
    }
    printf("%zu requests in 20 s: median %.0f ms, p99 %.0f ms\n", sent, bl_median(latency_ms, sent),
           bl_percentile(latency_ms, sent, 99));
}
