/* From source to report: compile once, run each scenario in the sandbox, and judge what happened.
 * Nothing here fails outright. After a fault of ours or of the machine's the step is tried twice
 * more, and then the report has the status grader_error. */
#ifndef GRADER_ENGINE_GRADE_H
#define GRADER_ENGINE_GRADE_H

#include "grader/engine/catalog.h"
#include "grader/engine/report.h"
#include "grader/sandbox/sandbox.h"

enum {
    GRADE_DEFAULT_SEED = 1,
    GRADE_SOURCE_LIMIT_BYTES = 1 << 20,
};

/* A submission that has been through the compiler, successfully or not. */
struct program;

struct program *program_build(const struct exercise *exercise, const struct text *source,
                              const struct sandbox_options *options);
void program_grade(struct program *program, uint64_t seed, struct report *report);
void program_free(struct program *program);

/* All three steps for one seed. The caller frees the report. */
void grade_source(const struct exercise *exercise, const struct text *source,
                  const struct sandbox_options *options, uint64_t seed, struct report *report);

/* Changes whenever anything that grades the exercise does: this program, the checks, the driver or
 * the header. A stored grade holds only as long as this stays the same. */
bool exercise_fingerprint(const struct exercise *exercise, struct digest *fingerprint,
                          struct error *error);

/* source.c: what `check` and `grade` must agree on about a source, apart from its own report. */

/* NULL unless the source was saved in a way that no C compiler can read. Then words that complete a
 * sentence which starts with the file's name. */
const char *source_refusal(const struct text *source);

/* Grades the exercise's starter. False, with no report to free, if that could not be done. */
bool source_grade_starter(const struct exercise *exercise, const struct sandbox_options *options,
                          uint64_t seed, struct report *report, struct error *error);

/* Whether the work passes a check that the starter fails. In a class, other work counts 0. */
bool source_goes_beyond_starter(const struct report *work, const struct report *starter);

#endif
