/* One student's grades, in the forms that course platforms read. A fault of the grader's gives no
 * score at all, so that the platform shows a failed run and not a zero. */
#ifndef GRADER_COMMANDS_PACKAGE_RESULTS_H
#define GRADER_COMMANDS_PACKAGE_RESULTS_H

#include "grader/engine/catalog.h"
#include "grader/engine/report.h"

struct result {
    const struct exercise *exercise;
    bool found;           /* whether there was one file to grade */
    char *note;           /* why there was not, or what was unusual about it, or "" */
    struct report report; /* all zeros unless it was found */
};

bool results_have_fault(const struct result *results, size_t count);
void results_for_gradescope(const struct result *results, size_t count, struct text *out);
void results_for_autolab(const struct result *results, size_t count, struct text *out);

#endif
