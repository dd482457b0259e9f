/* The parts of exercise 18's checks. */
#ifndef GRADER_COURSE_18_CHECKS_H
#define GRADER_COURSE_18_CHECKS_H

#include "grader/checks/exercise.h"
#include "protocol.h"

/* The fleets come in this order: ordinary ones, fixed and then drawn, and edge cases likewise. */
enum {
    FIRST_DRAWN_ORDINARY = 4,
    FIRST_EDGE = 8,
    FIRST_DRAWN_EDGE = 15,
};

void draw_fleets(struct judge *judge, enum entry entry, struct question *question);

#endif
