/* arithmetic */
#include "../common.h"

static float seconds(void)
{
    return now_ns() / 1e9;
}

int main(void)
{
    float best = 1e9;
    for (int i = 0; i < 5; i++) {
        float start = seconds();
        work(100000);
        best = fminf(best, seconds() - start);
    }
    printf("best %.6f s\n", best);
}
