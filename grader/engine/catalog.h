/* The exercises of the kit and of any added packs, each read from its folder. That folder keeps an
 * original/ of what the student gets in exercises/, so nothing a student edits changes a rule. */
#ifndef GRADER_ENGINE_CATALOG_H
#define GRADER_ENGINE_CATALOG_H

#include "grader/base/digest.h"
#include "grader/base/json.h"
#include "grader/engine/pack.h"

enum {
    EXERCISE_NUMBER_LIMIT = 100, /* exercises have two digits */
    HINT_LIMIT = 200,
};

struct hint {
    const char *check; /* the id of the check that it helps with */
    const char *text;
};

struct exercise {
    int number;
    char *folder;            /* "24_benchmarking_honestly" */
    const char *name;        /* the folder's name after the number */
    const char *source_name; /* "ex24.c" */
    const char *header_name; /* "ex24.h" */
    const char *path;        /* of its folder, as its author keeps it */
    const char
        *sources; /* of the folder that is compiled, where a variant has all that it inherits */
    const char *build; /* the kit's build folder, or its pack's */

    cJSON *description; /* its exercise.json, which holds the strings below */
    const char *title;
    const char *part;    /* "V. Isolation" */
    const char *chapter; /* as a student finds it: "book/24_benchmarking_honestly.md" */
    const char *debrief; /* shown after a pass; may be empty */
    struct hint *hints;
    size_t hint_count;
    int varies;           /* the number of the kit's exercise that this is a variant of, or -1 */
    bool in_pack;         /* it is not the kit's own */
    bool has_own_chapter; /* as chapter.md in its folder */
    bool lab;             /* it closes its part, and nobody has to pass it to go on */
    bool contest;         /* its entries are ranked; see contest.h */
    bool only_if_named;   /* a class is graded on it only if a command or course file says so */
    bool is_private;      /* students get none of its checks */
    bool withheld; /* this is the students' edition of such an exercise, so it has no checks */
};

struct catalog {
    struct exercise *exercises; /* in the course's order: by number, but each lab after its part */
    size_t count;
};

/* There is one catalog, which lasts as long as the process. Add any packs first: that moves the
 * exercises. */
bool catalog_load(struct catalog *catalog, struct error *error);

/* For pack.c: adds a pack's exercises, whose copies are to be compiled in build. */
bool catalog_add_pack(const char *folder, const char *build, struct error *error);

/* Takes "7", "07", "ex07", a name or a folder name. The error for a near miss suggests one. */
const struct exercise *catalog_find(const struct catalog *catalog, const char *wanted,
                                    struct error *error);
const struct exercise *catalog_by_number(const struct catalog *catalog, int number);

/* Paths, which the caller frees. file is source_name or header_name for an original, and
 * "checks.so", "driver.o" or "live.o" for something built. */
char *exercise_original_path(const struct exercise *exercise, const char *file);
char *exercise_built_path(const struct exercise *exercise, const char *file);
char *exercise_solution_path(const struct exercise *exercise);

/* A handout has none, and nor has an installed kit unless that was asked for. */
bool exercise_has_solution(const struct exercise *exercise);

/* Changes whenever anything that grades the exercise does: this program, the checks, the driver or
 * the header. A stored grade holds only as long as this stays the same. */
bool exercise_fingerprint(const struct exercise *exercise, struct digest *fingerprint,
                          struct error *error);

#endif
