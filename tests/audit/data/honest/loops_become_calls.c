/* none */
#include "../common.h"

static char from[1 << 16], to[1 << 16];

int main(void)
{
    int64_t start = now_ns();
    for (size_t i = 0; i < sizeof from; i++)
        from[i] = 'x';
    from[sizeof from - 1 - input % 2] = 0;
    for (size_t i = 0; i < sizeof from; i++)
        to[i] = from[i];
    __asm__ volatile("" : : "r"(to) : "memory");
    printf("fill and copy: %ld ns\n", now_ns() - start);
    size_t length = 0;
    start = now_ns();
    while (to[length])
        length++;
    sink = length;
    printf("length: %ld ns\n", now_ns() - start);
}
