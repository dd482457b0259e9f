/* Grades a cohort's work in several processes. Each report is stored as soon as it is made, and
 * one that is stored already is not made again. */
#ifndef GRADER_CLASS_BATCH_WORKERS_H
#define GRADER_CLASS_BATCH_WORKERS_H

#include "grader/class/batch/cohort.h"

struct worker_pool {
    const char *out;
    const struct spool *spool;
    const struct syllabus *syllabus;
    struct sandbox_options options;
    struct digest fingerprints[EXERCISE_NUMBER_LIMIT]; /* in the selection's order */
    uint64_t jobs;
    size_t graded, reused; /* distinct sources; set by workers_grade */
};

/* Sets the cohort's grader, compiler, build and protections, and each work's report_key. */
bool workers_identify(struct cohort *cohort, struct worker_pool *pool, struct error *error);

/* Covers all that the report on a source depends on. */
struct digest workers_report_key(const struct cohort *cohort, const struct worker_pool *pool,
                                 size_t column, const struct digest *source);

/* After grading: sets what the course counts of each report, and the cohort's rules. */
bool workers_count(struct cohort *cohort, const struct worker_pool *pool, struct error *error);

/* Sets each work's state and the report's own score. A fault with one submission is noted in its
 * work and never stored; false means that results could not be stored. */
bool workers_grade(struct cohort *cohort, struct worker_pool *pool, struct error *error);

#endif
