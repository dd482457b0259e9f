/* Finds the source of an exercise among whatever one student handed in. It never guesses: where
 * two files could be meant, or something could not be read, it says so and chooses nothing. */
#ifndef GRADER_CLASS_HANDIN_HANDIN_H
#define GRADER_CLASS_HANDIN_HANDIN_H

#include "grader/base/archive/walk.h"
#include "grader/class/handin/names.h"
#include "grader/class/handin/spool.h"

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
    uint64_t name_hash; /* the same for ex15.c and ex15-1.c */
    int revision;       /* 1 for ex15-1.c */
};

struct handin_file {
    enum handin_kind kind;
    char *path;    /* as people should see it */
    char *refusal; /* NULL, or why it cannot be graded */
    int exercise;  /* the one that its name points to, or 0 */
    enum standing standing;
    struct upload upload;
    struct spooled contents; /* with an empty digest if it was not kept */
    uint64_t text_hash;      /* see starter_hash_of */
};

/* Start with {0}. */
struct handin {
    struct handin_file *files;
    size_t file_count;
    /* Whether each attempt replaces all before it. Otherwise a later file replaces its namesake. */
    bool whole_attempts;
    uint64_t last_attempt;
    char *obstacle; /* why nothing can be chosen, such as a limit that was passed, or NULL */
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
    char *note; /* why nothing was chosen, or what was unusual about the choice, or "" */
    /* The file that was found, or those in doubt. They belong to the hand-in. */
    const struct handin_file **files;
    size_t file_count;
};

/* The whole job for one folder, archive or file. A single file that is no archive is the source,
 * whatever its name. False only if path cannot be read. The choice has no files; free it either
 * way. */
bool handin_pick(const char *path, int exercise, struct handin_choice *choice, struct text *source,
                 struct error *error);
void handin_choice_free(struct handin_choice *choice);

/* The rest serves a class, whose entries arrive mixed. */

/* Takes in one entry under the given path, and all that it holds if it is an archive. False only if
 * the spool fails. */
bool handin_add(struct handin *handin, const struct walk_entry *entry, const char *path,
                struct upload upload, struct spool *spool, struct error *error);

/* Whether a folder at this path is worth entering. */
bool handin_wants(const struct handin *handin, const char *path);

/* After the last entry: sorts the files, so that an archive's order makes no difference. */
void handin_finish(struct handin *handin);

/* starter_hash is the exercise's; see starter.h. */
void handin_choose(const struct handin *handin, int exercise, uint64_t starter_hash,
                   struct handin_choice *choice);

/* What was refused although it is not named as a source, or "". The caller frees it. */
char *handin_refusals(const struct handin *handin);
void handin_free(struct handin *handin);

#endif
