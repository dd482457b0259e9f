/* The contests that exercise 10 is graded on. */
#ifndef GRADER_COURSE_10_CONTESTS_H
#define GRADER_COURSE_10_CONTESTS_H

#include "grader/engine/judge.h"
#include "protocol.h"

/* The fixed ones come first. The costs of two correct candidates always differ by more than the
 * error that a time is allowed, so there is one winner. */
void contests_choose(struct judge *judge, struct contest_spec specs[CONTEST_COUNT]);

#endif
