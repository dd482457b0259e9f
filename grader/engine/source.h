/* What `check` and `grade` must agree on about a source, apart from its own report. */
#ifndef GRADER_ENGINE_SOURCE_H
#define GRADER_ENGINE_SOURCE_H

#include "grader/engine/grade.h"

/* NULL unless the source was saved in a way that no C compiler can read. Then words that complete a
 * sentence which starts with the file's name. */
const char *source_refusal(const struct text *source);

/* Grades the exercise's starter. False, with no report to free, if that could not be done. */
bool source_grade_starter(const struct exercise *exercise, const struct sandbox_options *options,
                          uint64_t seed, struct report *report, struct error *error);

/* Whether the work passes a check that the starter fails. In a class, other work counts 0. */
bool source_goes_beyond_starter(const struct report *work, const struct report *starter);

#endif
