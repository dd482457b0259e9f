/* Exercise 30: Counting instead of timing. The comments are the rules you are graded on.
 *
 * Your code is C17, and runs in a sandbox. It may print and allocate. It may not open files, exec
 * or start threads. A crash, a memory error or an endless loop costs the checks that needed that
 * run. */
#ifndef EX30_H
#define EX30_H

#include <stdbool.h>
#include <stddef.h>

/* A container gets all of its memory through these three. They behave like malloc, realloc and
 * free, but are also told the size that was last asked for the block. A NULL block has size 0.
 * No request is for 0 bytes, and memory does not run out. */
void *counted_malloc(size_t size);
void *counted_realloc(void *block, size_t old_size, size_t new_size);
void counted_free(void *block, size_t size);

struct container {
    void *(*create)(void);
    void (*insert)(void *self); /* adds one entry */
    void (*destroy)(void *self);
};

struct cost {
    /* Calls of counted_malloc and counted_realloc made by the inserts alone, divided by n. */
    double allocations_per_call;
    /* Bytes that the container holds after the last insert, divided by n. These are the sizes it
     * asked for and has not given back, including any from create. */
    double bytes_per_entry;
};

/* Creates a container, inserts n entries (at least 1) and destroys it. Fractions are kept.
 * It may be called many times, and some containers leak: no call may affect a later one. */
struct cost count_cost(const struct container *container, size_t n);

/* The gate for CI: true if neither figure is more than 1 + tolerance times the baseline's.
 * tolerance is a fraction, so 0.02 means 2%. It may be 0, and so may any figure. */
bool within_budget(struct cost cost, struct cost baseline, double tolerance);

#endif
