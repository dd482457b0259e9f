/* Where a process spends its time, and how that code lies in memory.
 *
 * The kernel's tick interrupts every program a few hundred times a second anyway. A timer on the
 * thread's user time turns each tick into a signal, whose handler notes the interrupted address.
 * A sleeping thread gets no such tick, so its system calls are not interrupted. The table that
 * unwinds the stack, which even a stripped program has, then gives the function at each address. */
#ifndef HARNESS_RUNNING_HOT_CODE_H
#define HARNESS_RUNNING_HOT_CODE_H

#include "harness/benchlings.h"

#include <stdbool.h>

enum {
    BL_LINE_BYTES = 64, /* processors fetch and cache instructions in lines of this size */
    BL_FUNCTION_LIMIT = 16,
};

/* Two functions lie alike if they have the same offset and size. */
struct bl_function {
    uint32_t offset; /* of its start, within a line */
    uint32_t bytes;  /* 0 if not known */
    bool aligned;    /* it starts a line because the compiler was told so, not by luck */
    double share;    /* of the time */
};

struct bl_layout {
    size_t count;
    struct bl_function functions[BL_FUNCTION_LIMIT];
};

struct bl_hot_code {
    size_t ticks;            /* all of them, with those in the system's libraries */
    struct bl_layout layout; /* each share is a number of ticks */
    /* The case's own function, which stands in for any that cannot be found. */
    struct bl_function stand_in;
};

/* Adds to the share of a function that lies alike. A full layout keeps the greatest shares. */
void bl_layout_add(struct bl_layout *layout, struct bl_function function);

/* Such a library lies the same in every program that uses it. */
bool bl_is_system_library(const char *path);

/* Notes the ticks that come while a case is being timed. A process can do so once. */
void bl_hot_code_start(void);
struct bl_hot_code bl_hot_code_seen(void (*run)(struct bl_state *state), bool built_aligned);

#endif
