/* A small seeded generator (SplitMix64). The same seed gives the same numbers on every machine. */
#ifndef HARNESS_STATISTICS_RANDOM_H
#define HARNESS_STATISTICS_RANDOM_H

#include <stddef.h>
#include <stdint.h>

struct bl_random {
    uint64_t state; /* start it at the seed */
};

uint64_t bl_random_next(struct bl_random *random);

/* Each of 0 to bound - 1 equally often. bound is at least 1. */
uint64_t bl_random_below(struct bl_random *random, uint64_t bound);

/* At least low and less than high. */
double bl_random_between(struct bl_random *random, double low, double high);

/* Mean 0, standard deviation 1. */
double bl_random_normal(struct bl_random *random);

void bl_random_shuffle(struct bl_random *random, void *items, size_t count, size_t size);

#endif
