/* A second line of defence for systems without Landlock: before compiling, see which files a source
 * asks for. It stops every plain attempt, but an assembler macro can hide one, so it is no guard
 * and the protections do not count it. */
#ifndef GRADER_SANDBOX_SCREEN_H
#define GRADER_SANDBOX_SCREEN_H

#include "grader/sandbox/state.h"

/* Leaves the outcome as it is, or makes it a rejection with no output. */
bool screen_source(const struct sandbox *sandbox, const char *source_name,
                   struct sandbox_outcome *outcome, struct error *error);

#endif
