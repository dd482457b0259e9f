/* A set of files, gathered in memory from the kit and from elsewhere, to be saved as an archive or
 * laid out in a folder. Start with {0}. */
#ifndef GRADER_COMMANDS_INSTRUCTOR_PACKAGE_BUNDLE_H
#define GRADER_COMMANDS_INSTRUCTOR_PACKAGE_BUNDLE_H

#include "grader/base/text.h"
#include "grader/engine/catalog.h"

struct bundle_file {
    char *name;
    struct text contents;
    bool executable;
};

struct bundle {
    const char *folder; /* such as "kit/": it goes before each name that is added; may be NULL */
    struct bundle_file *files;
    size_t count;
};

/* Adds an empty file for the caller to fill. The pointer lasts until the next addition. */
struct bundle_file *bundle_add(struct bundle *bundle, const char *name);

/* Adds a file or a whole folder of the kit under a name. It follows links, and inside folders it
 * passes over hidden files and editors' backups. */
bool bundle_add_from_kit(struct bundle *bundle, const char *name, const char *kit_path,
                         struct error *error);

/* Adds exercises/ as it was before anyone edited it. */
bool bundle_add_starters(struct bundle *bundle, const struct catalog *catalog, struct error *error);

/* Takes out the files whose names, after the folder, match a pattern of fnmatch. */
void bundle_remove(struct bundle *bundle, const char *pattern);

/* Writes a zip, tar or tar.gz, as the path's ending says. */
bool bundle_save_archive(const struct bundle *bundle, const char *path, struct error *error);

/* Writes the files that the folder lacks, and counts them. It never replaces one. */
bool bundle_fill_folder(const struct bundle *bundle, const char *folder, size_t *written,
                        struct error *error);

void bundle_free(struct bundle *bundle);

#endif
