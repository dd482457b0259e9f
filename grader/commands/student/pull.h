/* `git pull` for a clone in which a student works. */
#ifndef GRADER_COMMANDS_STUDENT_PULL_H
#define GRADER_COMMANDS_STUDENT_PULL_H

#include "grader/base/base.h"

/* Brings the branch in the current folder up to date with the one that it follows, and sets *moved
 * if there was news. It writes no file under exercises/, and after a failure it has changed none.
 */
bool pull_kit(bool *moved, struct error *error);

#endif
