/* The submissions in an exercise's submissions.txt, for tests that grade them in their own way. A
 * file that cannot be read fails the running test. */
#ifndef TESTS_COURSE_VARIANTS_H
#define TESTS_COURSE_VARIANTS_H

#include "grader/commands/instructor/packs/verify.h"

struct variants {
    const struct known *items;
    size_t count;
};

struct variants variants_load(const struct exercise *exercise);

#endif
