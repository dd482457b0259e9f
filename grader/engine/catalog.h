/* The exercises that this kit has, read from the folders under grader/course/. Each of those keeps
 * an original/ of what the student gets in exercises/, so nothing a student edits changes a rule.
 */
#ifndef GRADER_ENGINE_CATALOG_H
#define GRADER_ENGINE_CATALOG_H

#include "grader/base/digest.h"
#include "grader/base/error.h"

#include <stddef.h>

enum {
    EXERCISE_NUMBER_LIMIT = 100, /* exercises have two digits */
    HINT_LIMIT = 200,
};

struct hint {
    char *check; /* the id of the check that it helps with */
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
    struct hint *hints;
    size_t hint_count;
    bool lab;      /* it closes its part, and nobody has to pass it to go on */
    char *debrief; /* shown after a pass; may be empty */
};

struct catalog {
    struct exercise *exercises; /* in the course's order: by number, but each lab after its part */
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

/* A handout has none. */
bool exercise_has_solution(const struct exercise *exercise);

/* Changes whenever anything that grades the exercise does: this program, the checks, the driver or
 * the header. A stored grade holds only as long as this stays the same. */
bool exercise_fingerprint(const struct exercise *exercise, struct digest *fingerprint,
                          struct error *error);

#endif
