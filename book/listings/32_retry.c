/* Reruns a sound test on two copies of one program until it gives the right answer. */
#include "harness/statistics/random.h"

#include <stdio.h>

int main(void)
{
    struct bl_random random = {32};
    for (int attempt = 1;; attempt++) {
        int wins = 0;
        for (int round = 0; round < 20; round++) {
            double old_ns = 100 + bl_random_normal(&random);
            double new_ns = 100 + bl_random_normal(&random);
            wins += new_ns < old_ns;
        }
        if (wins >= 15) { /* p is under 0.05 */
            printf("The new version won %d of 20 rounds (p < 0.05).\n", wins);
            printf("Not for the slides: that was attempt %d.\n", attempt);
            return 0;
        }
    }
}
