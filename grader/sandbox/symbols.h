/* Reads and renames the symbols of a 64-bit ELF object, which may be untrusted.
 *
 * A driver's own names say how a program is to be linked, so no list has to agree with it. Its
 * function __wrap_X takes the place of X in the whole program, the C library included. Its function
 * __student_X does so only in the student's file. */
#ifndef GRADER_SANDBOX_SYMBOLS_H
#define GRADER_SANDBOX_SYMBOLS_H

#include "grader/base/base.h"

/* Adds the functions that the object defines for others to use, each between spaces. */
void symbols_list_functions(const struct text *object, struct text *list);

/* Whether such a list has the prefix and the name as one word. */
bool symbols_listed(const char *list, const char *prefix, const char *name);

/* Makes all that a submission defines private, except the names kept, so that a student's own
 * `main` or `read` meets neither ours nor the C library's. Also sends its calls to those of the
 * driver's functions that begin with __student_. Both are lists as above. This does what objcopy
 * would without the cost of a process. False if the object is malformed. */
bool symbols_rename(struct text *object, const char *kept, const char *drivers);

#endif
