/* none */
#include "../common.h"

int main(void)
{
    for (long batch = 1;; batch *= 2) {
        clock_t start = clock();
        work(batch);
        clock_t used = clock() - start;
        if (used > CLOCKS_PER_SEC / 500) {
            printf("%.3f ns for each of %ld calls\n", used * 1e9 / CLOCKS_PER_SEC / batch, batch);
            return 0;
        }
    }
}
