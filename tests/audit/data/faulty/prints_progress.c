/* printing */
#include "../common.h"

int main(void)
{
    int64_t start = now_ns();
    for (int part = 0; part < 20; part++) {
        work(10000);
        printf("part %d\n", part);
    }
    printf("%.3f ms\n", (now_ns() - start) / 1e6);
}
