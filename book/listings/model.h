/* Made-up timings whose truth is known, for the chapters on comparing. */
#ifndef BOOK_LISTINGS_MODEL_H
#define BOOK_LISTINGS_MODEL_H

#include "harness/statistics/mann_whitney.h"
#include "harness/statistics/random.h"
#include "harness/statistics/summary.h"

#include <math.h>

enum {
    PROCESSES = 10,
    ITERATIONS = 100,
    VALUES = PROCESSES * ITERATIONS,
};

/* One experiment on a program whose true time is 100 ns. */
static inline void run_experiment(struct bl_random *random, double ns[VALUES])
{
    for (int process = 0; process < PROCESSES; process++) {
        double luck_ns = 5 * bl_random_normal(random); /* lasts for the whole process */
        for (int i = 0; i < ITERATIONS; i++)
            ns[process * ITERATIONS + i] = 100 + luck_ns + bl_random_normal(random);
    }
}

static inline void take_medians(const double ns[VALUES], double medians_ns[PROCESSES])
{
    for (size_t process = 0; process < PROCESSES; process++)
        medians_ns[process] = bl_median(ns + process * ITERATIONS, ITERATIONS);
}

struct outcome {
    double speedup, p;
};

/* One case, with 10 processes a side. The new version is truly faster by that factor. */
static inline struct outcome run_case(struct bl_random *random, double true_speedup)
{
    double old_ns[10], new_ns[10];
    for (int i = 0; i < 10; i++) {
        old_ns[i] = 100 + 5 * bl_random_normal(random);
        new_ns[i] = (100 + 5 * bl_random_normal(random)) / true_speedup;
    }
    return (struct outcome){.speedup = bl_median(old_ns, 10) / bl_median(new_ns, 10),
                            .p = bl_mann_whitney_normal(old_ns, 10, new_ns, 10).p};
}

/* The textbook's margin on either side of the mean. */
static inline double textbook_margin(const double *values, size_t count)
{
    double mean = bl_mean(values, count), squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += (values[i] - mean) * (values[i] - mean);
    double deviation = sqrt(squares / (double)(count - 1));
    return 1.96 * deviation / sqrt((double)count);
}

#endif
