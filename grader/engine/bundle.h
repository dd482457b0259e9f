/* A set of files, gathered in memory from the kit and from packs, to be saved as an archive or laid
 * out in a folder. Start with {0}. All of it lasts as long as the process. The first file of each
 * name wins, and adding another does nothing. */
#ifndef GRADER_ENGINE_BUNDLE_H
#define GRADER_ENGINE_BUNDLE_H

#include "grader/base/base.h"

struct bundle_file {
    const char *name;
    struct text contents; /* not to be grown or freed */
    struct bundle_file *next;
};

struct bundle {
    struct bundle_file *first, *last;
    size_t count, written; /* written: by bundle_fill_folder */
};

const struct bundle_file *bundle_find(const struct bundle *bundle, const char *name);

/* Takes the contents, and leaves the text empty. */
void bundle_add_text(struct bundle *bundle, const char *name, struct text *contents);
void bundle_add_string(struct bundle *bundle, const char *name, const char *contents);
bool bundle_add_file(struct bundle *bundle, const char *name, const char *path,
                     struct error *error);

/* Adds each file under the folder, if there is one, whose path from there matches a pattern of
 * fnmatch. In it, a star also matches a slash, and @(a|b) matches either. The file's name is the
 * prefix and then that path. Links are followed. Hidden files and editors' backups are passed over.
 */
bool bundle_add_matching(struct bundle *bundle, const char *prefix, const char *folder,
                         const char *pattern, struct error *error);

/* Writes the files that the folder lacks. It never replaces one. */
bool bundle_fill_folder(struct bundle *bundle, const char *folder, struct error *error);

#endif
