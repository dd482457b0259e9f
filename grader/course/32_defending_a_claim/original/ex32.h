/* Exercise 32: Defending a claim. The comments are the rules you are graded on.
 *
 * Your code is C17, and runs in a sandbox. It may print and allocate. It may not open files, exec
 * or start threads. A crash, a memory error or an endless loop costs the checks that needed that
 * run. One run tries many inputs, and has 6 s of processor time and 256 MiB of memory for all of
 * them. */
#ifndef EX32_H
#define EX32_H

#include <stddef.h>

#define SIGNIFICANCE 0.05

enum {
    MAX_ROUNDS = 25,
};

struct reading {
    double median_ns;
    double p99_ns;
};

/* Measures one version of a program. It takes care of the fresh process and the warm-up, so every
 * result counts. Call it directly. */
typedef struct reading (*measure_fn)(void);

/* Fixed before anything is measured. */
struct plan {
    size_t rounds;     /* from 1 to MAX_ROUNDS */
    double min_effect; /* a fraction above 0: 0.02 means 2% */
};

enum verdict {
    NOT_SHOWN,
    FASTER,
    SLOWER,
};

/* What the rounds say about one figure, the median or the p99. */
struct evidence {
    /* The median of the rounds' ratios old / new; for an even count, the mean of the middle two. */
    double speedup;
    /* The two-sided sign test, to within 0.000001. Leave out the rounds in which the two figures
     * are equal. Of the m that remain, let k be the number won by the version that won fewer. p is
     * twice the chance of at most k heads in m tosses of a fair coin, but never more than 1. */
    double p;
    /* NOT_SHOWN unless p is under SIGNIFICANCE. Then FASTER if speedup is at least 1 + min_effect,
     * SLOWER if 1 / speedup is, and otherwise still NOT_SHOWN. */
    enum verdict verdict;
};

struct claim {
    struct evidence typical; /* from median_ns */
    struct evidence tail;    /* from p99_ns */
    /* The verdict of typical, except that FASTER becomes NOT_SHOWN when the tail is SLOWER. */
    enum verdict verdict;
};

/* Runs exactly plan.rounds rounds, whatever they show, and reports on all of them.
 *
 * A round measures each version once, one straight after the other. There are no other
 * measurements. Each version goes first in half of the rounds, in any pattern you like; with an
 * odd number of rounds, either may have the spare one. */
struct claim defend(measure_fn measure_old, measure_fn measure_new, struct plan plan);

#endif
