/* What the terminal is told about a graded class. */
#ifndef GRADER_COMMANDS_INSTRUCTOR_CLASS_SUMMARY_H
#define GRADER_COMMANDS_INSTRUCTOR_CLASS_SUMMARY_H

#include "grader/class/batch/cohort.h"

/* What is counted, how many were graded, and what a person must look at. */
void summary_print(const struct cohort *cohort);

/* The first few lines under a heading, or nothing if there are none. more is where the rest is. */
void summary_print_lines(const char *heading, const char *lines, const char *more);

#endif
