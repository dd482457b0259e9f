/* Two servers' latencies, as a model: 100 requests each. */
#include "harness/statistics/summary.h"

#include <stdio.h>

int main(void)
{
    double old_ms[100], new_ms[100];
    for (int i = 0; i < 100; i++) {
        old_ms[i] = 10;
        new_ms[i] = i % 10 == 0 ? 900 : 8;
    }
    printf("old: median %.0f ms\n", bl_median(old_ms, 100));
    printf("new: median %.0f ms\n", bl_median(new_ms, 100));
}
