/* Finds the source of an exercise among whatever one student handed in. It never guesses: where
 * two files could be meant, or something could not be read, it says so and chooses nothing. */
#ifndef GRADER_CLASS_HANDIN_HANDIN_H
#define GRADER_CLASS_HANDIN_HANDIN_H

#include "grader/base/archive/walk.h"
#include "grader/class/handin/spool.h"

/* For one student. */
enum {
    HANDIN_ENTRY_LIMIT = 20000,
    HANDIN_SOURCE_LIMIT = 500,
    HANDIN_NESTING_LIMIT = 3,
    HANDIN_ARCHIVE_LIMIT_BYTES = 64 << 20, /* an archive and those around it, together */
    HANDIN_UNPACKED_LIMIT_BYTES = 512 << 20,
    HANDIN_SOURCES_LIMIT_BYTES = 16 << 20,
};

enum handin_verdict {
    HANDIN_MISSING,
    HANDIN_FLAGGED, /* a person must look */
    HANDIN_FOUND,
};

struct handin_choice {
    enum handin_verdict verdict;
    char *file; /* where it was found, or "" */
    char *note; /* why nothing was chosen, or what was unusual about the choice, or "" */
    struct spooled source;
};

/* The whole job for one folder, archive or file. A single file that is no archive is the source,
 * whatever its name. False only if path cannot be read. Free the choice either way. */
bool handin_pick(const char *path, int exercise, struct handin_choice *choice, struct text *source,
                 struct error *error);
void handin_choice_free(struct handin_choice *choice);

/* The rest serves a class, whose entries arrive mixed. */

struct handin_file {
    char *path;    /* as people should see it */
    char *refusal; /* NULL if it was read */
    int exercise;  /* 0 for something refused that is not named as a source */
    int standing;  /* an enum standing */
    uint64_t attempt;
    struct spooled source;
};

/* Start with {0}. */
struct handin {
    struct handin_file *files;
    size_t file_count;
    /* Whether each attempt replaces all before it. Otherwise a later file replaces its namesake. */
    bool whole_attempts;
    uint64_t last_attempt;
    char *obstacle; /* why nothing can be chosen, such as a limit that was passed, or NULL */
    char *unplaced; /* the first file by name that may be work but names no exercise */
    char *other;    /* the first by name of the remaining files */
    uint64_t entry_count, unpacked_bytes, source_bytes;
};

/* Takes in one entry under the given path, and all that it holds if it is an archive. Later
 * attempts have higher numbers. The error is set only if the spool fails. */
enum walk_next handin_add(struct handin *handin, const struct walk_entry *entry, const char *path,
                          uint64_t attempt, struct spool *spool, struct error *error);
void handin_choose(struct handin *handin, int exercise, struct handin_choice *choice);

/* What was refused although it is not named as a source, or "". The caller frees it. */
char *handin_refusals(struct handin *handin);
void handin_free(struct handin *handin);

#endif
