/* Four p-values, adjusted in two ways. */
#include "harness/statistics/holm.h"

#include <math.h>
#include <stdio.h>

int main(void)
{
    double p[4] = {0.015, 0.04, 0.03, 0.005}, adjusted[4];
    if (!bl_holm(p, 4, adjusted))
        return 2;
    printf("case      p  Bonferroni   Holm\n");
    for (int i = 0; i < 4; i++)
        printf("%c     %.3f       %.3f  %.3f\n", 'A' + i, p[i], fmin(4 * p[i], 1), adjusted[i]);
}
