/* Compares two small sets of times by their medians alone. */
#include "harness/statistics/summary.h"

#include <stdio.h>

int main(void)
{
    double old_ms[] = {19, 22, 16, 29, 24};
    double new_ms[] = {20, 11, 17, 12};
    printf("the new version is %.2f times as fast\n", bl_median(old_ms, 5) / bl_median(new_ms, 4));
}
