/* deleted_work */
#include "../common.h"

int main(void)
{
    int64_t start = now_ns();
    for (uint64_t key = 0; key < 100000; key++)
        hash(key);
    printf("%.3f ms\n", (now_ns() - start) / 1e6);
}
