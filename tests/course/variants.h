/* Submissions kept as small edits of an exercise's solution, in its submissions.txt. The
 * format is in book/manual_adding_an_exercise.md. A file that breaks it fails the running test. */
#ifndef TESTS_COURSE_VARIANTS_H
#define TESTS_COURSE_VARIANTS_H

#include "grader/base/text.h"
#include "grader/engine/catalog.h"

/* Something that a report must contain, or must not. */
struct quote {
    char *text;
    bool wanted;
};

struct variant {
    char *name;
    bool right;
    char *expected; /* of a wrong one: "p95=maximum timing? status=crashed" */
    struct quote *quotes;
    size_t quote_count;
    char *source;
};

struct variants {
    struct variant *items;
    size_t count;
};

struct variants variants_load(const struct exercise *exercise);
void variants_free(struct variants *variants);

/* The source with each of these functions, up to a NULL, doing nothing. The caller frees it. */
char *variants_emptied(const char *source, const char *const *functions);

#endif
