/* The normal curve's answer for U = 17, with five values against four. */
#include <math.h>
#include <stdio.h>

int main(void)
{
    double centre = 10, deviation = sqrt(5.0 * 4 / 12 * 10);
    double edges[] = {17, 16.5};
    for (int i = 0; i < 2; i++) {
        double z = (edges[i] - centre) / deviation;
        double one_tail = erfc(z / sqrt(2)) / 2;
        printf("from %4.1f: z = %.2f, both tails = %.4f\n", edges[i], z, 2 * one_tail);
    }
}
