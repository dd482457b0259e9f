/* The parts of exercise 19's checks. */
#ifndef GRADER_COURSE_19_CHECKS_H
#define GRADER_COURSE_19_CHECKS_H

#include "grader/checks/exercise.h"
#include "protocol.h"

void draw_logs(struct judge *judge, struct question *question);

#endif
