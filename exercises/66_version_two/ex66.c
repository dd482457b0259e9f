/* Lab 66: Version two. Read book/66_version_two.md; the rules are in ex66.h.
 *
 * From the author: "For the release notes: version 2 is at least 4% faster on our suite. That is a
 * geometric mean, from ten runs of every case, with the noise filtered out." */
#include "ex66.h"

#include <math.h>

#define NOISE 0.02

enum {
    RUNS = 10,
};

static void run_suite(version_fn version, double *times_ns)
{
    for (unsigned number = 0; number < CASES; number++) {
        double total_ns = 0;
        for (int run = 0; run < RUNS; run++)
            total_ns += version(number);
        times_ns[number] = total_ns / RUNS;
    }
}

static double overall(const double *ratios)
{
    double sum = 0;
    int count = 0;
    for (unsigned number = 0; number < CASES; number++) {
        if (fabs(ratios[number] - 1) > NOISE) {
            sum += log(ratios[number]);
            count++;
        }
    }
    return count > 0 ? exp(sum / count) : 1;
}

struct conclusion compare_versions(version_fn version_1, version_fn version_2)
{
    double first_ns[CASES], second_ns[CASES], ratios[CASES];
    run_suite(version_1, first_ns);
    run_suite(version_2, second_ns);
    for (unsigned number = 0; number < CASES; number++)
        ratios[number] = first_ns[number] / second_ns[number];

    double speedup = overall(ratios);
    return (struct conclusion){speedup, speedup >= 1.04};
}
