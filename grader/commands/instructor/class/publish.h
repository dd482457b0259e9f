/* The last step of both grade and merge: every file that people read, and a summary. */
#ifndef GRADER_COMMANDS_INSTRUCTOR_CLASS_PUBLISH_H
#define GRADER_COMMANDS_INSTRUCTOR_CLASS_PUBLISH_H

#include "grader/class/batch/marking.h"
#include "grader/commands/cli/command.h"

// clang-format off
#define PUBLISH_OPTIONS                                                                            \
    {"out", "DIR", "where the results go; required"},                                              \
    {"gradebook", "CSV", "a Canvas, Moodle or Blackboard export, to fill in a copy of"},           \
    {"column", "TITLE", "the gradebook's column to fill, if it has several"},                      \
    {"points", "N", "what full marks are worth there, if it does not say"},                        \
    {"keep-marks", NULL, "leave a cell of the gradebook alone if it holds a mark"},                \
    {"roster", "CSV", "who is in the class, with logins, groups or sections; may be repeated"}
// clang-format on

struct publication {
    const struct arguments *arguments;
    const char *out;
    int lock;
    struct catalog catalog;
    struct gradebook *gradebook; /* or NULL */
    struct marking marking;
    struct cohort before; /* the last run's results */
    bool is_rerun;
};

/* Reads those options, so that a mistake in them is found before any grading. Close it either way.
 */
bool publish_open(struct publication *publication, const struct arguments *arguments,
                  struct error *error);

/* Takes over the results folder, and removes the gradebook that an earlier run filled. */
bool publish_claim(struct publication *publication, struct error *error);

/* The reports, the sources and the files in doubt are in the results folder already. Returns the
 * exit status. */
int publish(const struct publication *publication, struct cohort *cohort, struct error *error);
void publish_close(struct publication *publication);

#endif
