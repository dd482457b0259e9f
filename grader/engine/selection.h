/* A set of exercises, as an instructor writes it: "24", "1-10,24" or "warm_up". */
#ifndef GRADER_ENGINE_SELECTION_H
#define GRADER_ENGINE_SELECTION_H

#include "grader/engine/catalog.h"

struct selection {
    const struct exercise *exercises[EXERCISE_NUMBER_LIMIT]; /* by number, each once */
    size_t count;
};

/* Every exercise that is named, as both ends of a range are, must be in the catalog. A NULL list
 * means all. */
bool selection_parse(const char *list, const struct catalog *catalog, struct selection *selection,
                     struct error *error);

#endif
