/* none */
#include "../common.h"

int main(void)
{
    time_t today = time(NULL);
    srand(today);
    printf("Run on %s", ctime(&today));
    int64_t start = now_ns();
    work(100000);
    int64_t end = now_ns();
    printf("from %ld to %ld\ndrew %d in process %d\n", start, end, rand(), getpid());
    printf("%ld s and %ld ns\n", (end - start) / 1000000000, (end - start) % 1000000000);
}
