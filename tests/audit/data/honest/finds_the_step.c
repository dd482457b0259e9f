/* none */
#include "../common.h"

int main(void)
{
    clock_t start = clock(), end;

    do
        end = clock();
    while (end - start < 2);
    printf("two steps: %ld us\n", (long)(end - start));
}
