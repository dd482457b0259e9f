/* cpu_clock */
#include "../common.h"

static void *half(void *unused)
{
    work(1000000);
    return unused;
}

int main(void)
{
    pthread_t threads[2];
    clock_t start = clock();
    for (int i = 0; i < 2; i++)
        pthread_create(&threads[i], NULL, half, NULL);
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
    printf("Elapsed: %.4f s\n", (double)(clock() - start) / CLOCKS_PER_SEC);
}
