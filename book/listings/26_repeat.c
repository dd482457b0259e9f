/* How much a result varies, found by repeating the whole experiment. */
#include "book/listings/model.h"

#include <stdio.h>

int main(void)
{
    struct bl_random random = {26};
    double results_ns[1000];
    for (int run = 0; run < 1000; run++) {
        double ns[VALUES], medians_ns[PROCESSES];
        run_experiment(&random, ns);
        take_medians(ns, medians_ns); /* one for each process */
        results_ns[run] = bl_median(medians_ns, PROCESSES);
    }
    bl_sort(results_ns, 1000);
    printf("the middle 950 results lie from %.1f to %.1f ns\n", results_ns[25], results_ns[974]);
}
