/* Tells an untouched starter from work, however an editor or a platform saved it. */
#ifndef GRADER_CLASS_HANDIN_STARTER_H
#define GRADER_CLASS_HANDIN_STARTER_H

#include "grader/base/text.h"
#include "grader/engine/catalog.h"

#include <stdint.h>

/* The same for two sources that differ only in white space, line ends or a byte-order mark. */
uint64_t starter_hash_of(const struct text *source);

/* That hash of the exercise's starter, or of its solution. 0 if the kit lacks the file. */
uint64_t starter_hash(const struct exercise *exercise);
uint64_t starter_solution_hash(const struct exercise *exercise);

bool starter_is_untouched(const struct exercise *exercise, const struct text *source);

#endif
