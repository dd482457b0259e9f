/* Runs a trusted tool, such as make or git, to its end. */
#ifndef GRADER_BASE_SPAWN_H
#define GRADER_BASE_SPAWN_H

#include "grader/base/base.h"

struct spawn {
    const char *const *arguments; /* up to a NULL; the first is looked for on PATH */
    struct text *output;          /* without this, what it prints goes to our standard error */
    bool detached;                /* it finishes even if our process group is interrupted */
};

/* True if it ran and its status was 0. */
bool spawn_succeeds(struct spawn spawn);

#endif
