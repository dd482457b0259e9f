/* What the checks and the driver of lab 65 say to each other. */
#ifndef GRADER_COURSE_65_PROTOCOL_H
#define GRADER_COURSE_65_PROTOCOL_H

#include "ex65.h"

enum trait {
    LAPTOP = 1,
    SERVER = 2,
    CONTAINER = 4,
};

enum allocator {
    ARENA,
    MALLOC,
    ALLOCATOR_COUNT,
};

enum luck {
    USUAL,
    LUCKY,
    UNLUCKY,
    LUCK_COUNT,
};

enum {
    CYCLE = 5, /* the processes that use an allocator meet the same fortunes after so many */
    CRASHING_KERNEL = ALLOCATOR_COUNT * LUCK_COUNT,
};

static inline unsigned kernel_for(unsigned allocator, unsigned luck)
{
    return luck * ALLOCATOR_COUNT + allocator;
}

struct lab_machine {
    double usual_ns[ALLOCATOR_COUNT];
    double leak; /* as in struct kernel_model */
    bool has_luck;
    unsigned first_place;    /* in the cycle */
    unsigned crashing_place; /* at which the arena's process dies; CYCLE for none */
    bool swapped;
};

#endif
