/* none */
#include "../common.h"
#include <sys/resource.h>

static double user_s(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_utime.tv_sec + usage.ru_utime.tv_usec / 1e6;
}

int main(void)
{
    double start = user_s();
    work(200000);
    usleep(5000);
    printf("CPU time: %.6f s\n", user_s() - start);
}
