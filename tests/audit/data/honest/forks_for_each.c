/* none */
#include "../common.h"
#include <sys/wait.h>

int main(void)
{
    for (int i = 0; i < 2; i++) {
        if (fork() == 0) {
            int64_t start = now_ns();
            usleep(4000);
            printf("child: %ld ns\n", now_ns() - start);
            exit(0);
        }
        usleep(2000);
        puts("The parent prints while the child is timed.");
        fflush(stdout);
        wait(NULL);
    }
}
