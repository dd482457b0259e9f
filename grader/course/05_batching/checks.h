/* The parts of exercise 5's checks. */
#ifndef GRADER_COURSE_05_CHECKS_H
#define GRADER_COURSE_05_CHECKS_H

#include "grader/checks/exercise.h"
#include "protocol.h"

enum {
    CALL_BUDGET = 2000000,
};

/* The search for a sample of that kernel took too many calls or too much time. */
struct finding budget_passed(const struct run *run, unsigned kernel);

#endif
