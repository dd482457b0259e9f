/* Where a student works: a folder with exercises/ in it, and .benchlings/ for progress and saved
 * files. It is a copy of the kit, or a folder that `benchlings init` made for an installed one. */
#ifndef GRADER_COMMANDS_STUDENT_WORKSPACE_H
#define GRADER_COMMANDS_STUDENT_WORKSPACE_H

#include "grader/engine/catalog.h"

#define WORKSPACE_STATE ".benchlings"

enum {
    WORKSPACE_COPY_LIMIT_BYTES = 64 << 20,
};

bool workspace_is_at(const char *folder);

/* True for a clone or a handout, which has a Makefile and a book of its own. */
bool workspace_is_a_kit(const char *folder);

/* The nearest workspace at or above the current folder, else the kit itself unless it is an
 * installed one. NULL, with the error set, if there is neither. */
const char *workspace_root(struct error *error);

/* Paths as short as the current folder allows, or NULL as above. The caller frees them. */
char *workspace_path(const char *relative, struct error *error);
char *workspace_exercise_path(const struct exercise *exercise, const char *file,
                              struct error *error);

/* Reads file, or the workspace's source of the exercise if file is NULL, into an empty text.
 * The caller frees the text whatever the result. */
bool workspace_read_source(const struct exercise *exercise, const char *file, struct text *source,
                           struct error *error);

/* True if the workspace has no source of the exercise at all, readable or not. */
bool workspace_lacks(const struct exercise *exercise);

/* True if the source is the exercise's starter, byte for byte. */
bool workspace_is_starter(const struct exercise *exercise, const struct text *source);

/* True if the workspace has a header for the exercise, and it is not the one that grades. */
bool workspace_header_is_stale(const struct exercise *exercise);

/* Keeps a version of an exercise's file as .benchlings/saved/24_name/1/ex24.c, with the
 * first number that is free for that file, and says so. */
bool workspace_save_copy(const struct exercise *exercise, const char *file,
                         const struct text *contents, struct error *error);

#endif
