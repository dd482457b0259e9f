/* arithmetic */
#include "../common.h"

int main(void)
{
    struct timeval start, end;
    gettimeofday(&start, NULL);
    work(300000);
    gettimeofday(&end, NULL);
    printf("%ld.%06ld s\n", end.tv_sec - start.tv_sec, end.tv_usec - start.tv_usec);
}
