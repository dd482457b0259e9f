/* Reads what a compiler said when it failed.
 *
 * gcc and clang start other programs, and exit with 1 whether one of those found an error or was
 * killed. Only their words tell the two apart, and a source can make them print any words. But it
 * cannot fail without an error of its own, and cannot unsay that one. So the machine is blamed only
 * if every error is one of the machine's. */
#ifndef GRADER_SANDBOX_DIAGNOSTICS_H
#define GRADER_SANDBOX_DIAGNOSTICS_H

#include "grader/sandbox/sandbox.h"

/* False, with the compiler's words in the error, if it failed because of the machine. */
bool diagnostics_check(const struct text *said, bool is_gcc, struct error *error);

/* Whether one of its programs crashed or ran out of memory. */
bool diagnostics_mention_crash(const struct text *said);

/* Whether it warned of what may be a memory error, which its optimiser may then have hidden. */
bool diagnostics_mention_memory(const struct text *said);

/* Appends them, with a fixed name in place of the random one of gcc's assembly file. */
void diagnostics_add(struct text *output, const struct text *said);

/* After the linker has failed. */
void diagnostics_explain_link(const struct text *source, struct sandbox_outcome *outcome);

/* Adds to a rejection what can be seen in the source: conflict markers, pasted characters or C23.
 * compiled says that the failure came in a later step. */
void diagnostics_explain_source(const struct sandbox_file *source, bool compiled,
                                struct sandbox_outcome *outcome);

#endif
