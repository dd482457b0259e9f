/* resolution */
#include "../common.h"

int main(void)
{
    long start_ms = now_ns() / 1000000;
    work(10000);
    printf("%ld ms\n", (long)(now_ns() / 1000000 - start_ms));
}
