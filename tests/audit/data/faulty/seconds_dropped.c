/* arithmetic */
#include "../common.h"

int main(void)
{
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    work(100000);
    clock_gettime(CLOCK_MONOTONIC, &end);
    long ns = end.tv_nsec - start.tv_nsec;
    printf("%ld ns\n", ns < 0 ? ns + 1000000000 : ns);
}
