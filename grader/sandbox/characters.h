/* Finds what a word processor, a web page or an editor's settings have put in a source, and a
 * compiler reports only as stray bytes. */
#ifndef GRADER_SANDBOX_CHARACTERS_H
#define GRADER_SANDBOX_CHARACTERS_H

#include "grader/base/base.h"

/* With a byte order mark or without. */
bool characters_are_utf16(const struct text *source);

/* Adds a space and a sentence for each of the first few characters that are not ASCII and lie
 * outside comments and quotes. Unless diagnostics is NULL, only lines that it names are searched.
 */
void characters_describe(const struct text *source, const char *source_name,
                         const char *diagnostics, struct text *sentences);

#endif
