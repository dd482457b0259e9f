/* none */
#include "../common.h"

static unsigned char bytes[1 << 16];

int main(void)
{
    int64_t start = now_ns();
    for (int round = 0; round < 8; round++) {
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] += 3;
        __asm__ volatile("" : : "r"(bytes) : "memory");
    }
    printf("%.1f MB/s\n", 8e3 * sizeof bytes / (now_ns() - start));
}
