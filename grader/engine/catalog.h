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

    /* Folders. */
    const char *path;     /* as its author keeps it */
    const char *sources;  /* what is compiled, where a variant has all that it inherits */
    const char *original; /* in sources */
    const char *build;    /* the kit's build folder, or its pack's */
    const char *built;    /* its own, in build */

    /* Files. */
    const char *starter, *header; /* in original */
    const char *checks, *driver;  /* in built */
    const char *solution;         /* a handout has none, nor has an installed kit unless asked to */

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

/* The one catalog, which lasts as long as the process. */
extern struct catalog {
    /* In the course's order: by number, but each lab after its part. */
    struct exercise exercises[EXERCISE_NUMBER_LIMIT];
    size_t count;
} kit_catalog;

/* Add any packs first: that moves the exercises. */
bool catalog_load(struct error *error);

/* For pack.c: adds a pack's exercises, whose copies are to be compiled in build. */
bool catalog_add_pack(const char *folder, const char *build, struct error *error);

/* Takes "7", "07", "ex07", a name or a folder name. The error for a near miss suggests one. */
const struct exercise *catalog_find(const char *wanted, struct error *error);
const struct exercise *catalog_by_number(int number);

/* selection.c: a set of exercises, as an instructor writes it: "24", "1-10,24" or "warm_up". */

struct selection {
    const struct exercise *exercises[EXERCISE_NUMBER_LIMIT]; /* by number, each once */
    size_t count;
};

/* Every exercise that is named, as both ends of a range are, must be in the catalog. A NULL list
 * means all. */
bool selection_parse(const char *list, struct selection *selection, struct error *error);

#endif
