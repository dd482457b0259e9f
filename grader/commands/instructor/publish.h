/* The last step of both grade and merge: every file that people read, and a summary. */
#ifndef GRADER_COMMANDS_INSTRUCTOR_PUBLISH_H
#define GRADER_COMMANDS_INSTRUCTOR_PUBLISH_H

#include "grader/class/results/gradebook.h"
#include "grader/commands/cli/command.h"

#define PUBLISH_OPTIONS                                                                            \
    {"out", "DIR", "where the results go; required"},                                              \
        {"gradebook", "CSV", "a Canvas or Moodle export, to fill in a copy of"},                   \
        {"column", "TITLE", "the gradebook's column to fill, if it has several"},                  \
    {                                                                                              \
        "points", "N", "what full marks are worth there, if it does not say"                       \
    }

struct publication {
    const char *out;
    int lock;
    struct catalog catalog;
    struct gradebook *gradebook; /* or NULL */
};

/* Reads those options, so that a mistake in them is found before any grading. Close it either way.
 */
bool publish_open(struct publication *publication, const struct arguments *arguments,
                  struct error *error);

/* Takes over the results folder. */
bool publish_claim(struct publication *publication, struct error *error);

/* The path of a graded source below the results folder, which the caller frees. */
char *publish_source_name(const struct student *student, const struct exercise *exercise);

/* The reports and the sources are in the results folder already. Returns the exit status. */
int publish(const struct publication *publication, const struct cohort *cohort,
            struct error *error);
void publish_close(struct publication *publication);

#endif
