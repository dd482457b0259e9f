/* An exercise's known submissions: answers whose verdicts are known, which show that its checks are
 * right. Most are small edits of the solution, kept in its submissions.txt. The format is in
 * book/manual_adding_an_exercise.md. */
#ifndef GRADER_COMMANDS_INSTRUCTOR_PACKS_KNOWN_H
#define GRADER_COMMANDS_INSTRUCTOR_PACKS_KNOWN_H

#include "grader/engine/catalog.h"
#include "grader/engine/report.h"

#include <glib.h>

/* The places of the submissions that every exercise has, and of the first in submissions.txt. */
enum {
    KNOWN_SOLUTION,
    KNOWN_STARTER,
    KNOWN_EMPTY, /* the solution, with functions that do nothing */
    KNOWN_FIRST_LISTED,
};

struct known {
    char *name;
    bool right;
    char **expected;         /* of a wrong one: "p95=maximum", "timing?", "status=crashed" */
    GPtrArray *says, *lacks; /* strings that its report must contain, and must not */
    GString *source;
};

/* An array of struct known, or NULL. The exercise must be built. */
GPtrArray *known_load(const struct exercise *exercise, struct error *error);

bool known_fits(const struct known *known, const struct report *report);

#endif
