/* One careful measurement in one process. With any argument, prints every iteration instead. */
#include "grader/live/lucky_table.h"
#include "harness/statistics/summary.h"

#include <stdio.h>

enum {
    ITERATIONS = 30,
};

int main(int argc, char **argv)
{
    (void)argv;
    // [measure]
    double times_ns[ITERATIONS];
    for (size_t i = 0; i < ITERATIONS; i++)
        times_ns[i] = time_one_iteration();
    // [/measure]

    for (size_t i = 0; argc > 1 && i < ITERATIONS; i++)
        printf("%.2f\n", times_ns[i]);
    if (argc == 1)
        printf("median %5.2f ns a look-up; the middle half lies from %.2f to %.2f\n",
               bl_percentile(times_ns, ITERATIONS, 50), bl_percentile(times_ns, ITERATIONS, 25),
               bl_percentile(times_ns, ITERATIONS, 75));
}
