/* Runs the sides of `benchlings ab` for a study, and words what went wrong with them. */
#ifndef GRADER_COMMANDS_ANALYST_AB_RUNS_H
#define GRADER_COMMANDS_ANALYST_AB_RUNS_H

#include "grader/commands/analyst/ab/sides.h"

/* For a bl_launcher whose context is the struct ab. */
struct bl_process ab_launch(void *context, const struct bl_job *job);

/* Before the analysis: a command's answer is its output, and no number that a user would know. */
void ab_reword_failure(const struct ab *ab, struct bl_study *study);

/* Adds the doubts that come from how the sides were built or run. */
void ab_warn(const struct ab *ab, struct bl_study *study);

#endif
