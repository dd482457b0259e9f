/* A set of files, gathered in memory from the kit and from elsewhere, to be saved as an archive or
 * laid out in a folder. Start with {.error = error}. The first failure sticks in that error, and a
 * bundle that has failed is never written. */
#ifndef GRADER_COMMANDS_PACKAGE_BUNDLE_H
#define GRADER_COMMANDS_PACKAGE_BUNDLE_H

#include "grader/base/text.h"
#include "grader/engine/catalog.h"

struct bundle_file {
    char *name;
    struct text contents;
    bool executable;
};

struct bundle {
    struct error *error;
    const char *folder; /* such as "kit/": it goes before each name that is added; may be NULL */
    struct bundle_file *files;
    size_t count;
};

/* Adds an empty file for the caller to fill. The pointer lasts until the next addition. */
struct bundle_file *bundle_add(struct bundle *bundle, const char *name);

/* Adds a file or a whole folder of the kit under a name. Inside folders it passes over hidden
 * files, editors' backups and links, which could lead anywhere. */
void bundle_add_from_kit(struct bundle *bundle, const char *name, const char *kit_path);

/* Adds exercises/ as it was before anyone edited it. */
void bundle_add_starters(struct bundle *bundle, const struct catalog *catalog);

/* Writes a zip, tar or tar.gz, as the path's ending says. */
bool bundle_save_archive(const struct bundle *bundle, const char *path);

/* Writes the files that the folder lacks, and counts them. It never replaces one. */
bool bundle_fill_folder(const struct bundle *bundle, const char *folder, size_t *written);

void bundle_free(struct bundle *bundle);

#endif
