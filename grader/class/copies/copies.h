/* Tells when two sources are one program in disguise. That is a fact for a person to weigh, and
 * never changes a mark. */
#ifndef GRADER_CLASS_COPIES_COPIES_H
#define GRADER_CLASS_COPIES_COPIES_H

#include "grader/engine/catalog.h"

#define COPIES_NO_KEY "-"

enum {
    /* Honest students write the same short repair, so one below this many tokens says nothing. */
    COPIES_FEWEST_ADDED_TOKENS = 30,
};

/* The same for sources that differ only in comments, layout, their own names and the order of their
 * functions. It is COPIES_NO_KEY for a source that adds too little to the exercise's starter. */
const char *copies_key(const struct exercise *exercise, const char *source);

#endif
