/* deleted_work */
#include "../common.h"

static long triangle(long n)
{
    long sum = 0;
    for (long i = 0; i < n; i++)
        sum += i;
    return sum;
}

int main(void)
{
    double samples[9];
    for (int i = 0; i < 9; i++) {
        int64_t start = now_ns();
        triangle(20000);
        samples[i] = now_ns() - start;
    }
    qsort(samples, 9, sizeof *samples, by_value);
    printf("median %.0f ns\n", samples[4]);
}
