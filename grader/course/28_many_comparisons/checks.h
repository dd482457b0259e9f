/* The parts of exercise 28's checks. */
#ifndef GRADER_COURSE_28_CHECKS_H
#define GRADER_COURSE_28_CHECKS_H

#include "grader/checks/exercise.h"
#include "protocol.h"

void draw_suites(struct judge *judge, struct suite *suites);

#endif
