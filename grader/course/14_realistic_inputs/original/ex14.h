/* Exercise 14: Realistic inputs. The comments are the rules you are graded on.
 *
 * Your code is C17, and runs in a sandbox. It may print and allocate. It may not open files, exec
 * or start threads. A crash, a memory error or an endless loop costs the checks that needed that
 * run. One run tries many inputs, and has 6 s of processor time and 256 MiB of memory for all of
 * them. */
#ifndef EX14_H
#define EX14_H

#include <stddef.h>
#include <stdint.h>

enum {
    DENSE_KEYS = 2048,
    CLUSTERS = 128,
    CLUSTER_KEYS = 16,
    CLUSTER_STRIDE = 65536,
    KEY_COUNT = DENSE_KEYS + CLUSTERS * CLUSTER_KEYS,
};

/* Benchmarks one implementation on these keys, in this order, and keeps its own timings. */
typedef void (*candidate_fn)(const uint32_t *keys, size_t n);

/* Rearranges 0 to KEY_COUNT keys. Over many seeds, every order is equally likely.
 * The order depends on the seed alone: the same keys and seed give the same result again. */
void shuffle(uint32_t *keys, size_t n, uint64_t seed);

/* Calls each of 1 to 8 candidates once, with KEY_COUNT keys. Each of these appears once:
 *   dense:     0 to DENSE_KEYS - 1
 *   clustered: c * CLUSTER_STRIDE + k, for c from 1 to CLUSTERS and k from 0 to CLUSTER_KEYS - 1
 * The two kinds are shuffled together. Every candidate gets the same order, which depends on the
 * seed alone: the same seed repeats it, and another seed changes it. */
void compare(const candidate_fn *candidates, size_t count, uint64_t seed);

/* Yours to use: a random number from 0 to bound - 1, for a bound of at least 1. Start *state at
 * the seed; each call moves it on. (SplitMix64. For these bounds, % favours no number by more than
 * one part in 10^15.) */
static inline uint64_t random_below(uint64_t *state, uint64_t bound)
{
    uint64_t bits = *state += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return (bits ^ (bits >> 31)) % bound;
}

#endif
