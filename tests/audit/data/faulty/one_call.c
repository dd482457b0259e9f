/* resolution */
#include "../common.h"

int main(void)
{
    struct timeval start, end;
    gettimeofday(&start, NULL);
    sink = hash(input);
    gettimeofday(&end, NULL);
    printf("%ld us\n", (end.tv_sec - start.tv_sec) * 1000000 + end.tv_usec - start.tv_usec);
}
