/* The exercises that this kit has, read from the folders under grader/course/. Each of those keeps
 * an original/ of what the student gets in exercises/, so nothing a student edits changes a rule.
 */
#ifndef GRADER_ENGINE_CATALOG_H
#define GRADER_ENGINE_CATALOG_H

#include "grader/base/error.h"

#include <stddef.h>

enum {
    EXERCISE_NUMBER_LIMIT = 100, /* exercises have two digits */
    HINT_COUNT = 3,
};

struct hint {
    char *check; /* the id of the check that it helps with most */
    char *text;
};

struct exercise {
    int number;
    char *folder;      /* "24_benchmarking_honestly" */
    const char *name;  /* the folder's name after the number */
    char *source_name; /* "ex24.c" */
    char *header_name; /* "ex24.h" */
    char *title;
    char *part;    /* "V. Isolation" */
    char *chapter; /* "book/24_benchmarking_honestly.md" */
    struct hint hints[HINT_COUNT];
};

struct catalog {
    struct exercise *exercises; /* by number */
    size_t count;
};

bool catalog_load(struct catalog *catalog, struct error *error);
void catalog_free(struct catalog *catalog);

/* Takes "7", "07", "ex07", a name or a folder name. The error for a near miss suggests one. */
const struct exercise *catalog_find(const struct catalog *catalog, const char *wanted,
                                    struct error *error);
const struct exercise *catalog_by_number(const struct catalog *catalog, int number);

/* Paths, which the caller frees. file is source_name, header_name or "exercise.json" for an
 * original, and "checks.so", "driver.o" or "live.o" for something built. */
char *exercise_original_path(const struct exercise *exercise, const char *file);
char *exercise_built_path(const struct exercise *exercise, const char *file);
char *exercise_solution_path(const struct exercise *exercise);

#endif
