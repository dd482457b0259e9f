/* The parts of exercise 30's checks. */
#ifndef GRADER_COURSE_30_CHECKS_H
#define GRADER_COURSE_30_CHECKS_H

#include "grader/checks/exercise.h"
#include "protocol.h"

void write_scripts(struct judge *judge, struct script *scripts);

/* "40 inserts into a linked list" */
struct long_phrase describe_script(const struct script *scripts, size_t index);

void judge_gate(struct judge *judge);

#endif
