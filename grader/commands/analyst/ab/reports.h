/* The harness's reports, with what only `benchlings ab` knows: the two sides and their unmatched
 * cases. */
#ifndef GRADER_COMMANDS_ANALYST_AB_REPORTS_H
#define GRADER_COMMANDS_ANALYST_AB_REPORTS_H

#include "grader/base/text.h"
#include "grader/commands/analyst/ab/sides.h"
#include "harness/running/environment.h"

struct ab_report {
    const struct ab *ab;
    const struct bl_study *study;
    const struct bl_environment *environment;
};

void ab_write_text(const struct ab_report *report, FILE *out);
void ab_write_json(const struct ab_report *report, FILE *out);
void ab_write_page(const struct ab_report *report, struct text *out);

#endif
