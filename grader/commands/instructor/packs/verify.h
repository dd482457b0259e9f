/* Shows that an exercise grades as its author means it to. `benchlings verify` does this for a
 * pack, and the kit's tests for its own course. */
#ifndef GRADER_COMMANDS_INSTRUCTOR_PACKS_VERIFY_H
#define GRADER_COMMANDS_INSTRUCTOR_PACKS_VERIFY_H

#include "grader/engine/catalog.h"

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
