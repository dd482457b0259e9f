/* Finds the folders that merely wrap a class, as submissions/ does in a zip made by hand. */
#ifndef GRADER_CLASS_ROSTER_WRAPPER_H
#define GRADER_CLASS_ROSTER_WRAPPER_H

#include "grader/base/error.h"

/* A prefix such as "submissions/", or "". The caller frees it. NULL if input cannot be read.
 *
 * A lone folder may as well be a lone student's. It is a wrapper if a platform named what is in
 * it, or, in an archive only, if it holds two or more hand-ins and no source of its own. */
char *wrapper_find(const char *input, struct error *error);

#endif
