/* Whole files and folders. Every failure names the path and the cause. */
#ifndef GRADER_BASE_FILE_H
#define GRADER_BASE_FILE_H

#include "grader/base/base.h"

/* Appends a regular file of at most limit bytes to contents. */
bool file_read(const char *path, size_t limit, struct text *contents, struct error *error);

/* Replaces a file in one step, making its folders first: a reader sees the old or the new one. */
bool file_write(const char *path, const void *bytes, size_t length, struct error *error);

bool file_exists(const char *path);
bool file_is_folder(const char *path);
bool file_make_folders(const char *path, struct error *error);

/* True of a folder that does not exist yet, or holds only hidden files. */
bool file_check_unused(const char *folder, struct error *error);

/* A new private folder under TMPDIR or /tmp. The caller removes it and frees the name. */
char *file_temporary_folder(struct error *error);

/* Removes a file, or a folder and all in it, without following links. */
void file_remove_tree(const char *path);

#endif
