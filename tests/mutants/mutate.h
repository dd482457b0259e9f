/* Small mechanical changes to the function bodies of a C source, one in each mutant. */
#ifndef TESTS_MUTANTS_MUTATE_H
#define TESTS_MUTANTS_MUTATE_H

#include <stddef.h>

struct mutant {
    /* The function and the changed line, so that it survives edits elsewhere:
     * "median: if (n [< → <=] 2)". */
    char *name;
    char *source;
};

struct mutants {
    struct mutant *items;
    size_t count;
};

struct mutants mutants_of(const char *source);
void mutants_free(struct mutants *mutants);

#endif
