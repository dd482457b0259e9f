/* One student's grades, in the forms that course platforms read. An exercise that met a fault of
 * the grader's is given no score, in whatever way the platform allows, and the others keep theirs.
 */
#ifndef GRADER_COMMANDS_INSTRUCTOR_PACKAGE_RESULTS_H
#define GRADER_COMMANDS_INSTRUCTOR_PACKAGE_RESULTS_H

#include "grader/commands/instructor/package/assignment.h"

/* There is one for each exercise of the assignment, in its order. */
struct result {
    const struct exercise *exercise;
    bool found;           /* whether there was one file to grade */
    char *note;           /* why there was not, or what was unusual about it, or "" */
    struct report report; /* all zeros unless it was found */
    char *fault;          /* why it has no score, or NULL */
    double points;        /* as the course counts it */
    const char *rule;     /* why that is not what its checks add up to, or NULL */
};

void results_for_gradescope(const struct assignment *assignment, const struct result *results,
                            struct text *out);
void results_for_autolab(const struct assignment *assignment, const struct result *results,
                         struct text *out);

#endif
