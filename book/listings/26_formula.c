/* The textbook interval, on a model of a program whose true time is 100 ns. */
#include "book/listings/model.h"

#include <stdio.h>

int main(void)
{
    struct bl_random random = {26};
    for (int run = 0; run < 5; run++) {
        double ns[VALUES];
        run_experiment(&random, ns);
        double mean = bl_mean(ns, VALUES), margin = textbook_margin(ns, VALUES);
        printf("95%% sure: %5.1f to %5.1f ns\n", mean - margin, mean + margin);
    }
}
