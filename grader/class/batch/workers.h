/* Grades a cohort's work in several processes. Each report is stored as soon as it is made, and
 * one that is stored already is not made again. */
#ifndef GRADER_CLASS_BATCH_WORKERS_H
#define GRADER_CLASS_BATCH_WORKERS_H

#include "grader/class/batch/marking.h"

struct worker_pool {
    struct marking *marking;
    struct sandbox_options options;
    uint64_t jobs;
    size_t graded, reused; /* distinct sources; set by workers_grade */
};

/* Sets the cohort's grader, compiler, build, protections and rules, and each work's state and what
 * it earned. A fault with one submission is noted in its work and never stored; false means that
 * nothing can be graded, or that results could not be stored. */
bool workers_grade(struct worker_pool *pool, struct error *error);

#endif
