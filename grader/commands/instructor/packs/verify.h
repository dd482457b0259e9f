/* Shows that an exercise grades as its author means it to. `benchlings verify` does this for a
 * pack, and the kit's tests for its own course. */
#ifndef GRADER_COMMANDS_INSTRUCTOR_PACKS_VERIFY_H
#define GRADER_COMMANDS_INSTRUCTOR_PACKS_VERIFY_H

#include "grader/engine/grade.h"

/* known.c: an exercise's known submissions are answers whose verdicts are known, which show that
 * its checks are right. Most are small edits of the solution, kept in its submissions.txt. The
 * format is in book/manual_adding_an_exercise.md. */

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

/* verify.c */

struct verify_options {
    const char *compiler; /* NULL for the usual one */
    uint64_t seeds;       /* for each submission; 0 for several for two right ones, else one */
    uint64_t every;       /* above 1, only every so-manyth listed submission is tried */
    bool show;            /* print the report of every wrong submission */
    bool quiet;           /* print nothing about what is as expected */
    FILE *out;
};

/* Tries the known submissions, and looks for the chapters and for the checks that the hints name.
 * The error gives the first thing that was wrong. */
bool verify_exercise(const struct exercise *exercise, const struct verify_options *options,
                     struct error *error);

#endif
