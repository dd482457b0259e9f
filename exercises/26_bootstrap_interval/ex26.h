/* Exercise 26: A bootstrap interval. The comments are the rules you are graded on.
 *
 * Your code is C17, and runs in a sandbox. It may print and allocate. It may not open files, exec
 * or start threads. A crash, a memory error or an endless loop costs the checks that needed that
 * run. One run tries many inputs, and has 6 s of processor time and 256 MiB of memory for all of
 * them. */
#ifndef EX26_H
#define EX26_H

#include <stddef.h>
#include <stdint.h>

enum {
    MAX_PROCESSES = 100,
    MAX_ITERATIONS = 100,
    MAX_RESAMPLES = 20000,
};

/* What several fresh processes measured. Both counts are at least 1. */
struct timings {
    size_t processes;
    size_t iterations;                        /* in each process */
    double ns[MAX_PROCESSES][MAX_ITERATIONS]; /* ns[p][i] is iteration i of process p */
};

struct interval {
    double low_ns;
    double high_ns;
};

/* A 95% interval for the time that a typical process takes. Leaves the timings as they are.
 *
 * Each process counts as one value: the median of its iterations. A resample draws as many values
 * as there are processes from those medians, with replacement, and is summed up by its own median.
 * The interval runs from the 2.5th to the 97.5th percentile of that many resamples' medians, and
 * any usual way of rounding those ranks will do. resamples is from 40 to MAX_RESAMPLES.
 *
 * The seed decides the draws: the same arguments always give the same interval, and another seed
 * gives other draws. Use draw_index, or any other sound generator. */
struct interval bootstrap(const struct timings *timings, size_t resamples, uint64_t seed);

/* A random index from 0 to n - 1. Start *state at the seed; each call moves it on. */
static inline size_t draw_index(uint64_t *state, size_t n)
{
    uint64_t mixed = *state += 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111ebU;
    return (size_t)((mixed ^ (mixed >> 31)) % n);
}

#endif
