/* Exercise 9: Set-up and state. The comments are the rules you are graded on.
 *
 * Your code is C17, and runs in a sandbox. It may print and allocate. It may not open files, exec
 * or start threads. A crash, a memory error or an endless loop costs the checks that needed that
 * run. Time is simulated, and the processor's own cycle counter does not show it. One run of the
 * grader's may make about 500,000 calls. */
#ifndef EX09_H
#define EX09_H

#include <stdint.h>

enum {
    ROUNDS = 20,
};

/* Rows to be sorted. A table that you are handed may be in any order. */
struct table;

/* The set-up: puts the rows back in the same shuffled order every time. It is slow. */
void table_refill(struct table *table);

typedef void (*sort_fn)(struct table *table); /* sorts the rows in place */
typedef uint64_t (*clock_fn)(void);           /* monotonic nanoseconds since an arbitrary moment */

struct race {
    double ours_ns;   /* the time for one call of ours, to within 2% */
    double theirs_ns; /* the same for theirs */
};

/* Calls each sort from ROUNDS to 1,000 times, in any order, and returns the time for one call of
 * each. The mean and the median will both do.
 *
 * - Every call of a sort gets a table that has been refilled since it was last sorted.
 * - No refill is timed. Read now between a refill and its sort, and again before the next refill.
 */
struct race race_sorts(sort_fn ours, sort_fn theirs, struct table *table, clock_fn now);

#endif
