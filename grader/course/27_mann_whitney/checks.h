/* The parts of exercise 27's checks. */
#ifndef GRADER_COURSE_27_CHECKS_H
#define GRADER_COURSE_27_CHECKS_H

#include "grader/checks/exercise.h"
#include "protocol.h"

/* Ways to get p wrong, which may come together. */
enum slip {
    ONE_SIDED = 1 << 0,
    SIGNED_DISTANCE = 1 << 1,
    NO_CONTINUITY = 1 << 2,
    NEGATIVE_DISTANCE = 1 << 3,
    NO_TIES = 1 << 4,
    TIES_APART = 1 << 5,
    WHOLE_TWELFTHS = 1 << 6,
    SLIP_SETS = 1 << 7,
};

/* What the header's formula needs to know of a pair. */
struct tally {
    double wins, equal_pairs, pairs, n;
    double ties, ties_apart; /* over a and b together, and over each alone */
};

struct working {
    double variance, distance, p;
};

void draw_pairs(struct judge *judge, struct pair *pairs);

struct tally tally_of(const struct pair *pair);

/* The header's formula for that u, with a set of slips. p is NAN if the variance is 0. */
struct working work_out(const struct tally *tally, double u, unsigned slips);

#endif
