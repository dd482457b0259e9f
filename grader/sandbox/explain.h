/* Turns the end of a job into an outcome, in words for a student. It says what happened and what
 * the rule is. It does not know which mistake lies behind, so it suggests none. */
#ifndef GRADER_SANDBOX_EXPLAIN_H
#define GRADER_SANDBOX_EXPLAIN_H

#include "grader/sandbox/job.h"

/* These leave the outcome's output as it is. place is where it crashed, such as "line 7 of
 * ex15.c", or NULL. */
void explain_program(const struct job_result *result, const struct job_limits *limits,
                     const char *place, struct sandbox_outcome *outcome);
void explain_compiler(const struct job_result *result, const struct job_limits *limits,
                      struct sandbox_outcome *outcome);

/* Makes the outcome a failure to compile. */
__attribute__((format(printf, 2, 3))) void explain_rejection(struct sandbox_outcome *outcome,
                                                             const char *format, ...);

#endif
