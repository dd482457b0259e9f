/* arithmetic */
#include "../common.h"

int main(void)
{
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    work(100000);
    clock_gettime(CLOCK_MONOTONIC, &end);
    printf("%ld ns\n", end.tv_nsec - start.tv_nsec);
}
