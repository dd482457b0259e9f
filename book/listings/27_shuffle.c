/* A permutation test by shuffling, with the gap between the means as its score. */
#include "harness/statistics/random.h"
#include "harness/statistics/summary.h"

#include <math.h>
#include <stdio.h>

// [gap]
/* The first five count as old, and the last four as new. */
static double times_ms[9] = {19, 22, 16, 29, 24, 20, 11, 17, 12};

static double gap_ms(void)
{
    return bl_mean(times_ms, 5) - bl_mean(times_ms + 5, 4);
}
// [/gap]

static void show_some_deals(void)
{
    struct bl_random random = {3};
    printf("old             new           gap\n");
    for (int deal = 0; deal < 6; deal++) {
        for (int i = 0; i < 9; i++)
            printf("%2.0f %s", times_ms[i], i == 4 ? " " : "");
        printf("%5.1f%s\n", gap_ms(), deal == 0 ? "  as measured" : "");
        bl_random_shuffle(&random, times_ms, 9, sizeof *times_ms);
    }
}

static void count_deals(void)
{
    struct bl_random random = {3};
    // [count]
    double seen_ms = gap_ms();
    int as_large = 0;
    for (int deal = 0; deal < 10000; deal++) {
        bl_random_shuffle(&random, times_ms, 9, sizeof *times_ms);
        as_large += fabs(gap_ms()) >= fabs(seen_ms);
    }
    printf("%d of 10000 deals have a gap of %.1f ms or more\n", as_large, seen_ms);
    // [/count]
}

int main(int argc, char **argv)
{
    (void)argv;
    if (argc > 1)
        count_deals();
    else
        show_some_deals();
}
