/* Eight timings with two stalls, and the usual rule for outliers. */
#include <math.h>
#include <stdio.h>

int main(void)
{
    double times_us[] = {100, 104, 900, 102, 101, 103, 880, 105};
    double mean = 0, squares = 0;
    for (int i = 0; i < 8; i++)
        mean += times_us[i] / 8;
    for (int i = 0; i < 8; i++)
        squares += (times_us[i] - mean) * (times_us[i] - mean);
    double deviation = sqrt(squares / 8);

    int outliers = 0;
    for (int i = 0; i < 8; i++)
        outliers += fabs(times_us[i] - mean) > 2 * deviation;
    printf("%.0f ± %.0f µs, with %d outliers\n", mean, deviation, outliers);
}
