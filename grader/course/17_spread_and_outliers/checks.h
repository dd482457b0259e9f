/* The parts of exercise 17's checks. */
#ifndef GRADER_COURSE_17_CHECKS_H
#define GRADER_COURSE_17_CHECKS_H

#include "grader/checks/exercise.h"
#include "protocol.h"

void draw_sets(struct judge *judge, struct question *question);

#endif
