/* none */
#include "../common.h"

int main(void)
{
    long total = 0;
    for (int i = 0; i < 200; i++) {
        clock_t start = clock();
        /* Nothing at all; only the cost of the clock. */
        __asm__ volatile("" : : : "memory");
        clock_t end = clock();
        total += end - start;
    }
    int64_t start = now_ns();
    int64_t end = now_ns();
    printf("clock: %.3f us\nclock_gettime: %ld ns\n", total / 200.0, (long)(end - start));
}
