/* The medians of all 3,125 resamples of five values. Each is a number of five digits in base 5. */
#include "harness/statistics/summary.h"

#include <stdio.h>

int main(void)
{
    double seen_ns[5] = {96, 98, 99, 103, 107};
    int counts[5] = {0};
    for (int resample = 0; resample < 3125; resample++) {
        double places[5];
        for (int i = 0, digits = resample; i < 5; i++, digits /= 5)
            places[i] = digits % 5;
        counts[(int)bl_median(places, 5)]++;
    }
    for (int i = 0; i < 5; i++)
        printf("median %3.0f: %4d  %.*s\n", seen_ns[i], counts[i], counts[i] / 50,
               "########################");
}
