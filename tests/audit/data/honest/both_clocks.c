/* none */
#include "../common.h"

int main(void)
{
    int64_t start = now_ns();
    clock_t used = clock();
    work(200000);
    usleep(5000);
    used = clock() - used;
    printf("waiting and working: %.2f ms\n", (now_ns() - start) / 1e6);
    printf("working: %.2f ms\n", used * 1e3 / CLOCKS_PER_SEC);
}
