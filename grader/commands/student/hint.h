/* An exercise's three hints, given out one at a time. */
#ifndef GRADER_COMMANDS_STUDENT_HINT_H
#define GRADER_COMMANDS_STUDENT_HINT_H

#include "grader/commands/student/student.h"

/* Prints the first unseen hint about a failing check, else the first unseen one, and remembers
 * that. Once all have been seen, prints them all. */
bool hint_show_next(const struct student_context *context, const struct exercise *exercise,
                    struct error *error);

#endif
