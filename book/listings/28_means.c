/* Two averages of a doubling and a halving, taken each way up. */
#include "harness/statistics/summary.h"

#include <stdio.h>

int main(void)
{
    double old_over_new[] = {2, 0.5}, new_over_old[] = {0.5, 2};
    printf("            mean  geometric mean\n");
    printf("old / new   %.2f            %.2f\n", bl_mean(old_over_new, 2),
           bl_geometric_mean(old_over_new, 2));
    printf("new / old   %.2f            %.2f\n", bl_mean(new_over_old, 2),
           bl_geometric_mean(new_over_old, 2));
}
