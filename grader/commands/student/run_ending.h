/* How `benchlings run` ends: what to expect, whether the run showed it, and why not. */
#ifndef GRADER_COMMANDS_STUDENT_RUN_ENDING_H
#define GRADER_COMMANDS_STUDENT_RUN_ENDING_H

#include "grader/commands/student/student.h"

/* Call it as soon as the run is over, since it measures how busy the machine is. records_path is
 * the file of grader/live/expectations.h. A run that expected nothing gets no ending. */
bool run_ending_print(const struct student_context *context, const struct exercise *exercise,
                      const struct text *source, const char *records_path, struct error *error);

#endif
