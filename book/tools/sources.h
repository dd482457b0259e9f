/* Where the text of a fenced block comes from. Each function takes what follows the colon in the
 * block's comment, and adds whole lines to out. */
#ifndef BOOK_TOOLS_SOURCES_H
#define BOOK_TOOLS_SOURCES_H

#include "grader/base/base.h"

/* "PATH" or "PATH#PART", where a part is a marked region or a definition at file level. */
bool source_listing(const char *argument, struct text *out, struct error *error);

/* A shell command, with the build folder and the listings' programs on its PATH. */
bool source_command(const char *argument, struct text *out, struct error *error);

/* "EXERCISE [PATH.c] [CHECK...]": the report on that file or else on the starter. */
bool source_report(const char *argument, struct text *out, struct error *error);

#endif
