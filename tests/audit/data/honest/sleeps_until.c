/* none */
#include "../common.h"

int main(void)
{
    int64_t start = now_ns(), deadline = start + 2000000;
    struct timespec until = {deadline / 1000000000, deadline % 1000000000};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL);
    printf("woke after %.3f ms\n", (now_ns() - start) / 1e6);
}
