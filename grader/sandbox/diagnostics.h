/* Reads what a compiler said when it failed.
 *
 * gcc and clang start other programs, and exit with 1 whether one of those found an error or was
 * killed. Only their words tell the two apart, and a source can make them print any words. But it
 * cannot fail without an error of its own, and cannot unsay that one. So the machine is blamed only
 * if every error is one of the machine's. */
#ifndef GRADER_SANDBOX_DIAGNOSTICS_H
#define GRADER_SANDBOX_DIAGNOSTICS_H

#include "grader/base/error.h"
#include "grader/base/text.h"

/* False, with the compiler's words in the error, if it failed because of the machine. */
bool diagnostics_check(const struct text *said, bool is_gcc, struct error *error);

/* Whether one of its programs crashed or ran out of memory. */
bool diagnostics_mention_crash(const struct text *said);

/* Whether it warned of what may be a memory error, which its optimiser may then have hidden. */
bool diagnostics_mention_memory(const struct text *said);

/* pattern is an extended regular expression of ours. */
bool diagnostics_match(const char *pattern, const char *string);

/* Appends them, with a fixed name in place of the random one of gcc's assembly file. */
void diagnostics_add(struct text *output, const struct text *said);

#endif
