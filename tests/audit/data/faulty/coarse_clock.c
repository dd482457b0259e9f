/* resolution */
#include "../common.h"

int main(void)
{
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &start);
    work(50000);
    clock_gettime(CLOCK_MONOTONIC_COARSE, &end);
    printf("%f s\n", end.tv_sec - start.tv_sec + (end.tv_nsec - start.tv_nsec) / 1e9);
}
