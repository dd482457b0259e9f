/* An exercise's known submissions: answers whose verdicts are known, which show that its checks are
 * right. Most are small edits of the solution, kept in its submissions.txt. The format is in
 * book/manual_adding_an_exercise.md. */
#ifndef GRADER_COMMANDS_INSTRUCTOR_PACKS_KNOWN_H
#define GRADER_COMMANDS_INSTRUCTOR_PACKS_KNOWN_H

#include "grader/engine/catalog.h"
#include "grader/engine/report.h"

/* The places of the submissions that every exercise has, and of the first in submissions.txt. */
enum {
    KNOWN_SOLUTION,
    KNOWN_STARTER,
    KNOWN_EMPTY, /* the solution, with functions that do nothing */
    KNOWN_FIRST_LISTED,
};

struct known {
    const char *name, *source;
    bool right;
    const char
        *expected;      /* of a wrong one, with a space before each word: " p95=maximum timing?" */
    const char *quotes; /* its lines that start with "says" or "lacks" */
};

struct knowns {
    struct known *items;
    size_t count;
};

/* The exercise must be built. What this gives lasts as long as the process. */
bool known_load(const struct exercise *exercise, struct knowns *all, struct error *error);

bool known_fits(const struct known *known, const struct report *report);

#endif
