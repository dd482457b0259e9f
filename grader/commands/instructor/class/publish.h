/* The first and the last step of both grade and merge: reading who is in the class, and writing
 * every file that people read, with a summary for the terminal. */
#ifndef GRADER_COMMANDS_INSTRUCTOR_CLASS_PUBLISH_H
#define GRADER_COMMANDS_INSTRUCTOR_CLASS_PUBLISH_H

#include "grader/class/batch/marking.h"
#include "grader/commands/cli/command.h"

// clang-format off
#define PUBLISH_OPTIONS                                                                            \
    {"out", "DIR", "where the results go, one folder for each assignment; required"},              \
    {"gradebook", "CSV", "a Canvas, Moodle or Blackboard export, to fill in a copy of"},           \
    {"column", "TITLE", "the gradebook's column to fill, if it has several"},                      \
    {"points", "N", "what full marks are worth there, if it does not say"},                        \
    {"keep-marks", NULL, "leave a cell of the gradebook alone if it holds a mark"},                \
    {"roster", "CSV", "who is in the class, with logins, groups or sections; may be repeated"},    \
    {"encoding", "NAME", "of CSV files with no byte order mark; the default is UTF-8"},            \
    PACK_OPTION
// clang-format on

/* Reads those options, any course file, and what the results folder holds already. So a mistake in
 * them is found before any grading. */
struct marking *publish_open(const struct arguments *arguments, struct error *error);

/* Each value of an option that may be repeated, or with NULL, each operand. */
struct list publish_values(const struct arguments *arguments, const char *option);

/* Takes over the results folder, and removes the gradebook that an earlier run filled. */
bool publish_claim(const struct marking *marking);

/* The first few lines under a heading, or nothing if there are none. more is where the rest is. */
void publish_print(const char *heading, struct list lines, const char *more);

/* The reports, the sources and the files in doubt are in the results folder already. Returns the
 * exit status. */
int publish(const struct arguments *arguments, struct marking *marking);

#endif
