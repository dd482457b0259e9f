/* none */
#include "../common.h"

int main(void)
{
    int64_t began = now_ns();
    double best = 1e9;
    for (int round = 0; round < 4; round++) {
        int64_t start = now_ns();
        work(50000);
        double ms = (now_ns() - start) / 1e6;
        best = fmin(best, ms);
        printf("round %d: %.4f ms\n", round, ms);
    }
    printf("best: %.4f ms\n", best);
    printf("all of it: %.4f ms\n", (now_ns() - began) / 1e6);
}
