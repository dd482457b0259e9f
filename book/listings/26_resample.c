/* A few imaginary experiments, drawn from the five processes of a real one. */
#include "harness/statistics/random.h"
#include "harness/statistics/summary.h"

#include <stdio.h>

int main(void)
{
    struct bl_random random = {2};
    double seen_ns[5] = {96, 98, 99, 103, 107};
    for (int resample = 0; resample < 4; resample++) {
        double drawn_ns[5];
        for (int i = 0; i < 5; i++) {
            drawn_ns[i] = seen_ns[bl_random_below(&random, 5)];
            printf("%4.0f", drawn_ns[i]);
        }
        printf("   median %3.0f\n", bl_median(drawn_ns, 5));
    }
}
