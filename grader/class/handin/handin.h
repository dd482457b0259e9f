/* One student's files. */
#ifndef GRADER_CLASS_HANDIN_HANDIN_H
#define GRADER_CLASS_HANDIN_HANDIN_H

#include "grader/base/archive/walk.h"
#include "grader/class/sheet/sheet.h"
#include "grader/engine/catalog.h"

/* What the name of a file in a hand-in says about it. Paths are raw bytes joined by slashes. */

/* Where a file lies. Only one in a student's own place is ever graded without asking. */
enum place {
    PLACE_OWN,
    PLACE_ASIDE, /* a test, or in one of the kit's other folders */
    PLACE_KIT,   /* where the kit has a solution or a pristine starter */
};

const char *names_last_part(const char *path);

/* 24 for ex24.c, EX24.C, "ex24 (1).c", my_ex24_final.c or ex24.c.txt. Otherwise 0. */
int names_exercise(const char *path);

enum place names_place(const char *path);

/* Whether it lies as in a copy of the kit. A student may call a folder of their own "solutions". */
bool names_has_kit_layout(const char *path);

/* The exercise that any file's name or its folder's points to: 15 for ex15.docx, 15.txt or
 * ex15/main.c. 0 if there is none, or if the file is of a kind that lies beside every source. */
int names_hinted_exercise(const char *path);

/* Canvas calls a second upload of ex15.c "ex15-1.c", and of work.tar.gz "work.tar-1.gz". Returns
 * the name without that number, and stores the number or 0. */
const char *names_without_revision(const char *name, int *revision);

/* Hidden files and what operating systems and editors leave behind, or anything inside those. */
bool names_is_litter(const char *path);

/* A file that may be or hold a source although names_exercise does not know it: main.c, a.rar,
 * ex15_ex16.docx. */
bool names_may_hold_work(const char *path);

/* Keeps a class's files out of memory, in a file with no name. No compiler can open it, and nothing
 * is left of it however the program ends. Forked workers may read it. */

/* Stands for the contents of one or more files, so that a decision can tell if they have changed.
 */
struct version {
    uint64_t tokens;  /* the same for two sources that differ only in comments and layout */
    uint64_t letters; /* of all but white space; questions from version 1.1 carry this one */
};

struct spooled {
    off_t offset;
    size_t length;
    const char *digest;
    struct version version;
    size_t copies; /* how many times these bytes were put */
};

struct version version_of(const char *bytes, size_t length);

const struct spooled *spool_put(const struct text *contents, struct error *error);

/* Appends to contents. */
bool spool_get(const struct spooled *spooled, struct text *contents, struct error *error);

/* Finds the source of an exercise among whatever one student handed in. It never guesses: where
 * two files could be meant, or something could not be read, it says so and chooses nothing. */

/* For one student. */
enum {
    HANDIN_ENTRY_LIMIT = 20000,
    HANDIN_SOURCE_LIMIT = 500,
    HANDIN_NESTING_LIMIT = 3,
    HANDIN_ARCHIVE_LIMIT_BYTES = 64 << 20, /* an archive and those around it, together */
    HANDIN_UNPACKED_LIMIT_BYTES = 512 << 20,
    HANDIN_SOURCES_LIMIT_BYTES = 16 << 20,
    /* Of the files that are no source, so many are kept in case a person must look at them. */
    HANDIN_OTHER_LIMIT = 50,
    HANDIN_OTHERS_LIMIT_BYTES = 8 << 20,
};

enum handin_kind {
    HANDIN_SOURCE,   /* named as an exercise's source */
    HANDIN_UNREAD,   /* refused, and it may hold anything */
    HANDIN_UNPLACED, /* may be or hold work: main.c, ex15.docx */
    HANDIN_OTHER,
    HANDIN_KIND_COUNT,
};

/* One upload to a platform. Later attempts have higher numbers. */
struct upload {
    uint64_t attempt;
    const char *name; /* the same for ex15.c and ex15-1.c; NULL unless it replaces its namesake */
    int revision;     /* 1 for ex15-1.c */
};

struct handin_file {
    enum handin_kind kind;
    const char *path;    /* as people should see it */
    const char *refusal; /* NULL, or why it cannot be graded */
    int exercise;        /* the one that its name points to, or 0 */
    enum place place;
    struct upload upload;
    bool is_replaced;               /* by a later upload */
    const struct spooled *contents; /* NULL if it was not kept */
    struct version version;
};

/* Start with {0}. */
struct handin {
    struct list files;
    bool whole_attempts; /* each attempt replaces all before it */
    uint64_t last_attempt;
    const char *obstacle; /* why nothing can be chosen, such as a limit that was passed, or NULL */
    uint64_t entry_count, unpacked_bytes, counts[HANDIN_KIND_COUNT], bytes[HANDIN_KIND_COUNT];
};

enum handin_verdict {
    HANDIN_MISSING,
    HANDIN_FLAGGED, /* a person must look */
    HANDIN_FOUND,
};

struct handin_choice {
    enum handin_verdict verdict;
    const char *note;  /* why nothing was chosen, or what was unusual about the choice, or "" */
    struct list files; /* the one that was found, or those in doubt */
};

/* The kit's own files for one exercise. A text is "" if the kit lacks it. */
struct kit_files {
    const char *starter, *solution;
    uint64_t starter_tokens, solution_tokens;
};

const struct kit_files *handin_kit_files(const struct exercise *exercise);

/* The whole job for one folder, archive or file. A single file that is no archive is the source,
 * whatever its name. False only if path cannot be read. */
bool handin_pick(const char *path, const struct exercise *exercise, struct handin_choice *choice,
                 struct text *source, struct error *error);

/* In a class the entries arrive mixed. This takes in one under the given path, and all that it
 * holds if it is an archive. It gives WALK_STOP only if the spool fails. */
enum walk_next handin_add(struct handin *handin, const struct walk_entry *entry, const char *path,
                          struct upload upload, struct error *error);

/* After the last entry: sorts the files, so that an archive's order makes no difference. */
void handin_finish(struct handin *handin);

/* Chooses among all the files of a list of hand-ins. */
struct handin_choice handin_choose(struct list handins, const struct exercise *exercise);

/* Of a list of files. Their order makes no difference. */
struct version handin_version(struct list files);

/* What was refused although it is not named as a source, or "". */
const char *handin_refusals(const struct handin *handin);

#endif
