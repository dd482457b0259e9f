/* none */
#include "../common.h"

static void *timed(void *result)
{
    int64_t start = now_ns();
    work(300000);
    *(int64_t *)result = now_ns() - start;
    return NULL;
}

int main(void)
{
    pthread_t threads[2];
    int64_t ns[2];
    for (int i = 0; i < 2; i++)
        pthread_create(&threads[i], NULL, timed, &ns[i]);
    puts("Started.");
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
    printf("%ld ns and %ld ns\n", ns[0], ns[1]);
}
