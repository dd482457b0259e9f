/* none */
#include "../common.h"

int main(void)
{
    int64_t began = now_ns(), total = 0;
    long count = 0;
    while (now_ns() - began < 3000000) {
        int64_t start = now_ns();
        work(20000);
        total += now_ns() - start;
        count++;
        putchar('.');
    }
    printf("\n%.1f us\n", total / 1e3 / count);
}
