/* How `benchlings ab` and `benchlings compare` end: by the options --json, --markdown, --html,
 * --fail-on-regression and --fail-on-undecided, which both have. */
#ifndef GRADER_COMMANDS_ANALYST_REPORT_PUBLISH_H
#define GRADER_COMMANDS_ANALYST_REPORT_PUBLISH_H

#include "grader/commands/cli/command.h"
#include "harness/reporting/output.h"

/* Call it before any work, so that a slip in those options costs nothing. */
bool analyst_check_output(const struct arguments *arguments, struct error *error);

/* Saves the page and prints the report, even if the page cannot be saved. json is what to print
 * with --json, and otherwise NULL; it is deleted. */
bool analyst_publish(const struct bl_report *report, cJSON *json, const struct arguments *arguments,
                     struct error *error);

/* The exit status. */
int analyst_status(const struct bl_report *report, const struct arguments *arguments,
                   struct error *error);

/* The page of --html, which needs nothing else: no script, font or request. */
void analyst_write_page(const struct bl_report *report, const char *title, FILE *out);

/* Takes over a message from the harness. True if that is NULL. */
bool analyst_accept(char *problem, struct error *error);

#endif
