/* Keeps a class's files out of memory, in a file with no name. No compiler can open it, and nothing
 * is left of it however the program ends. Forked workers may read it. */
#ifndef GRADER_CLASS_HANDIN_SPOOL_H
#define GRADER_CLASS_HANDIN_SPOOL_H

#include "grader/base/digest.h"
#include "grader/base/error.h"
#include "grader/class/keep.h"

#include <stdint.h>
#include <sys/types.h>

/* Stands for the contents of one or more files, so that a decision can tell if they have changed.
 */
struct version {
    uint64_t tokens;  /* the same for two sources that differ only in comments and layout */
    uint64_t letters; /* of all but white space; questions from version 1.1 carry this one */
};

struct spooled {
    off_t offset;
    size_t length;
    struct digest digest;
    struct version version;
    size_t copies; /* how many times these bytes were put */
};

struct version version_of(const char *bytes, size_t length);

const struct spooled *spool_put(const struct text *contents, struct error *error);

/* Appends to contents. */
bool spool_get(const struct spooled *spooled, struct text *contents, struct error *error);

#endif
