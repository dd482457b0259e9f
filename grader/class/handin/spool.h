/* Keeps a class's sources out of memory, in a file with no name. No compiler can open it, and
 * nothing is left of it however the program ends. Start with {0}. Forked workers may read it. */
#ifndef GRADER_CLASS_HANDIN_SPOOL_H
#define GRADER_CLASS_HANDIN_SPOOL_H

#include "grader/base/digest.h"
#include "grader/base/error.h"
#include "grader/base/text.h"

#include <stdio.h>
#include <sys/types.h>

struct spool {
    FILE *file;
    off_t length;
};

struct spooled {
    off_t offset;
    size_t length;
    struct digest digest;
};

bool spool_put(struct spool *spool, const struct text *contents, struct spooled *place,
               struct error *error);

/* Appends to contents. */
bool spool_get(const struct spool *spool, const struct spooled *place, struct text *contents,
               struct error *error);
void spool_close(struct spool *spool);

#endif
