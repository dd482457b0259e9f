/* none */
#include "../common.h"

static int64_t time_work(long count)
{
    int64_t start = now_ns();
    work(count);
    return now_ns() - start;
}

int main(void)
{
    int64_t small = 0, large = 0;
    for (int round = 0; round < 6; round++) {
        small += time_work(10000);
        large += time_work(20000);
    }
    printf("small %ld ns\nlarge %ld ns\nratio %.3f\n", small, large, (double)large / small);
}
