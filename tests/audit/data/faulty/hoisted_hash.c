/* deleted_work */
#include "../common.h"

int main(int argc, char **argv)
{
    int64_t start = now_ns();
    for (int i = 0; i < 100000; i++)
        sink = hash((uint64_t)argc);
    printf("%.0f hashes a second\n", 1e14 / (now_ns() - start));
}
