/* Exercise 10: Checking the answer. The comments are the rules you are graded on.
 *
 * Your code is C17, and runs in a sandbox. It may print and allocate. It may not open files, exec
 * or start threads. A crash, a memory error or an endless loop costs the checks that needed that
 * run. Time is simulated, and the processor's own cycle counter does not show it. One run of the
 * grader's may make about 500,000 calls. */
#ifndef EX10_H
#define EX10_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    MAX_CANDIDATES = 8,
    MAX_FIXTURES = 64,
    NO_WINNER = -1,
};

typedef uint64_t (*solver_fn)(uint64_t input); /* the same input always gives the same answer */
typedef uint64_t (*clock_fn)(void);            /* monotonic nanoseconds since an arbitrary moment */

struct contest {
    solver_fn oracle; /* slow, plain and trusted */
    solver_fn candidates[MAX_CANDIDATES];
    size_t candidate_count;          /* at least 1 */
    uint64_t fixtures[MAX_FIXTURES]; /* the inputs to try */
    size_t fixture_count;            /* at least 1 */
};

struct outcome {
    /* Whether each candidate gives the oracle's answer for every one of the fixtures. */
    bool correct[MAX_CANDIDATES];
    /* The time that each correct candidate takes for one pass over all the fixtures, to within 2%.
     * It includes none of the oracle's time. The figure for a wrong candidate is ignored. */
    double pass_ns[MAX_CANDIDATES];
    /* The index of the correct candidate with the least time, or NO_WINNER if none is correct. */
    int winner;
};

/* Judges and times the candidates. Take the times from now. One timed pass is enough for each, and
 * you may make up to 100. The grader holds several contests, one after another. */
struct outcome run_contest(const struct contest *contest, clock_fn now);

#endif
