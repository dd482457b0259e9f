/* A set of files, gathered in memory from the kit and from packs, to be saved as an archive or laid
 * out in a folder. Start with {0}. */
#ifndef GRADER_ENGINE_BUNDLE_H
#define GRADER_ENGINE_BUNDLE_H

#include "grader/base/error.h"
#include "grader/base/text.h"

enum {
    BUNDLE_FILE_LIMIT_BYTES = 16 << 20,
};

struct bundle_file {
    char *name;
    struct text contents;
};

struct bundle {
    struct bundle_file *files;
    size_t count;
};

/* Adds an empty file for the caller to fill. The pointer lasts until the next addition. */
struct text *bundle_add(struct bundle *bundle, const char *name);

bool bundle_has(const struct bundle *bundle, const char *name);

/* Adds the file folder/file as prefix and file together, unless the bundle has that name already.
 * The prefix is empty or ends with a slash. */
bool bundle_add_file(struct bundle *bundle, const char *prefix, const char *folder,
                     const char *file, struct error *error);

/* The same for each file under the folder, if there is one, whose path from there matches a pattern
 * of fnmatch. In it, * also matches a slash, and @(a|b) matches either. Links are followed. Hidden
 * files and editors' backups are passed over. */
bool bundle_add_matching(struct bundle *bundle, const char *prefix, const char *folder,
                         const char *pattern, struct error *error);

/* Writes the files that the folder lacks, and counts them. It never replaces one. */
bool bundle_fill_folder(const struct bundle *bundle, const char *folder, size_t *written,
                        struct error *error);

void bundle_free(struct bundle *bundle);

#endif
