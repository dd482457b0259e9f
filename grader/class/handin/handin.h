/* Finds the source of an exercise among whatever one student handed in. It never guesses: where
 * two files could be meant, or something could not be read, it says so and chooses nothing. */
#ifndef GRADER_CLASS_HANDIN_HANDIN_H
#define GRADER_CLASS_HANDIN_HANDIN_H

#include "grader/base/archive/walk.h"
#include "grader/class/handin/names.h"
#include "grader/class/handin/spool.h"
#include "grader/engine/catalog.h"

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
    uint64_t entry_count, source_count, other_count;
    uint64_t unpacked_bytes, source_bytes, other_bytes;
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
