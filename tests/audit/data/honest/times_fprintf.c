/* none */
#include "../common.h"

int main(void)
{
    FILE *nowhere = fopen("/dev/null", "w");
    for (uint64_t key = 0; key < 1000; key++)
        hash(key); /* a warm-up that is deleted, but never timed */
    struct timeval start, end;
    gettimeofday(&start, NULL);
    for (int i = 0; i < 5000; i++)
        fprintf(nowhere, "%d\n", i);
    gettimeofday(&end, NULL);
    timersub(&end, &start, &end);
    printf("%ld.%06ld s\n", end.tv_sec, end.tv_usec);
}
