/* Tests 100 cases in which nothing has changed. */
#include "book/listings/model.h"

#include <stdio.h>

int main(void)
{
    struct bl_random random = {1};
    for (int number = 1; number <= 100; number++) {
        struct outcome outcome = run_case(&random, 1);
        if (outcome.p < 0.05 && outcome.speedup > 1)
            printf("case %d is %.1f%% faster (p = %.3f)\n", number, 100 * (outcome.speedup - 1),
                   outcome.p);
    }
}
