#include "book/listings/now.h"

#include <stdio.h>
#include <stdlib.h>

static int count_digits(uint64_t number)
{
    int digits = 1;
    for (; number >= 10; number /= 10)
        digits++;
    return digits;
}

static int compare(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

// [mended]
static volatile int sink;

int main(void)
{
    double times[20];
    for (int sample = 0; sample < 20; sample++) {
        uint64_t start_ns = now_ns();
        for (uint64_t i = 0; i < 100000; i++)
            sink = count_digits(i * 7919);
        times[sample] = (double)(now_ns() - start_ns) / 100000;
        fputc('.', stderr);
    }
    qsort(times, 20, sizeof *times, compare);
    printf("\nmedian %.4f ns, p95 %.4f ns\n", (times[9] + times[10]) / 2, times[18]);
}
// [/mended]
