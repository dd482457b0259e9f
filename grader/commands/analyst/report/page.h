/* A report as one page that needs nothing else: no script, font or request. */
#ifndef GRADER_COMMANDS_ANALYST_REPORT_PAGE_H
#define GRADER_COMMANDS_ANALYST_REPORT_PAGE_H

#include "harness/findings/report.h"

/* The caller frees it. */
char *analyst_page(const struct bl_report *report, const char *title);

#endif
