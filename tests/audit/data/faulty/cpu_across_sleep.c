/* cpu_clock */
#include "../common.h"

int main(void)
{
    clock_t start = clock();
    work(300000);
    usleep(20000);
    printf("The request took %f s\n", (double)(clock() - start) / CLOCKS_PER_SEC);
}
