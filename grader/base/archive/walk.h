/* Visits the entries of a folder, a zip, a 7z or a tar, compressed or not, in one way. Nothing is
 * unpacked to disk and no link is followed: a visitor reads the files that it wants, up to a size
 * that it names. */
#ifndef GRADER_BASE_ARCHIVE_WALK_H
#define GRADER_BASE_ARCHIVE_WALK_H

#include "grader/base/base.h"

#include <locale.h>

struct walk_entry {
    const char *path; /* raw bytes from the walk's root, joined by single slashes */
    bool is_folder;
    const char *refusal; /* NULL, or why it must not be read: "is a link" */
    uint64_t size_bytes; /* as declared, which an archive may do falsely */
    /* Where walk_read finds the contents. */
    const char *disk_path;
    struct archive *archive;
};

enum walk_next {
    WALK_ON,
    WALK_SKIP, /* a hint that nothing in this folder is wanted; an archive ignores it */
    WALK_STOP,
};

typedef enum walk_next (*walk_visitor)(const struct walk_entry *entry, void *context);

/* False if the folder or archive as a whole cannot be read. A bad entry is only refused. */
bool walk_path(const char *path, walk_visitor visit, void *context, struct error *error);

/* The same for an archive in memory. The error completes a sentence that starts with its name. */
bool walk_bytes(const struct text *bytes, walk_visitor visit, void *context, struct error *error);

/* Only during the entry's visit. The error completes a sentence that starts with its name. */
bool walk_read(const struct walk_entry *entry, size_t limit_bytes, struct text *contents,
               struct error *error);

/* The length of an ending such as ".zip" or ".tar.gz", in any letter case, or 0 if it has none. */
size_t walk_archive_ending(const char *name);

/* libarchive takes its character set and time zone from the process. These pin them to UTF-8 and
 * UTC while we read or pack, so that names and bytes do not depend on who runs us. */
struct walk_setting {
    locale_t locale;
    char *zone;
};

struct walk_setting walk_pin_setting(void);
void walk_restore_setting(struct walk_setting before);

#endif
