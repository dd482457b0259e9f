#include "grader/engine/bundle.h"

#include "grader/base/file.h"
#include "grader/base/memory.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    DEPTH_LIMIT = 16, /* of folders, which a link to an outer one would pass */
};

struct search {
    struct bundle *bundle;
    const char *prefix, *folder, *pattern;
    struct error *error;
};

struct text *bundle_add(struct bundle *bundle, const char *name)
{
    bundle->files = memory_grow(bundle->files, bundle->count, sizeof *bundle->files);
    bundle->files[bundle->count].name = text_copy(name);
    return &bundle->files[bundle->count++].contents;
}

bool bundle_has(const struct bundle *bundle, const char *name)
{
    for (size_t i = 0; i < bundle->count; i++)
        if (strcmp(bundle->files[i].name, name) == 0)
            return true;
    return false;
}

bool bundle_add_file(struct bundle *bundle, const char *prefix, const char *folder,
                     const char *file, struct error *error)
{
    char *name = text_format("%s%s", prefix, file), *path = text_format("%s/%s", folder, file);
    bool ok = bundle_has(bundle, name) ||
              file_read(path, BUNDLE_FILE_LIMIT_BYTES, bundle_add(bundle, name), error);
    free(name);
    free(path);
    return ok;
}

static int is_wanted(const struct dirent *entry)
{
    const char *name = entry->d_name;
    return name[0] != '.' && name[0] != '#' && !text_ends_with(name, "~");
}

/* inner is the path from the search's folder: empty, or ending with a slash. */
static bool search_in(const struct search *search, const char *inner, int depth)
{
    char *path = text_format("%s/%s", search->folder, inner);
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, is_wanted, alphasort);
    bool ok = count >= 0 || errno == ENOENT || error_system(search->error, "cannot read %s", path);
    if (depth == DEPTH_LIMIT)
        ok =
            error_set(search->error,
                      "%s lies over %d folders deep; look for a link that leads back", path, depth);
    for (int i = 0; i < count; i++) {
        char *file = text_format("%s%s", inner, entries[i]->d_name);
        char *deeper = text_format("%s/", file),
             *whole = text_format("%s/%s", search->folder, file);
        if (ok && file_is_folder(whole))
            ok = search_in(search, deeper, depth + 1);
        else if (ok && fnmatch(search->pattern, file, FNM_EXTMATCH) == 0)
            ok = bundle_add_file(search->bundle, search->prefix, search->folder, file,
                                 search->error);
        free(whole);
        free(deeper);
        free(file);
        free(entries[i]);
    }
    free(entries);
    free(path);
    return ok;
}

bool bundle_add_matching(struct bundle *bundle, const char *prefix, const char *folder,
                         const char *pattern, struct error *error)
{
    return search_in(&(struct search){bundle, prefix, folder, pattern, error}, "", 0);
}

bool bundle_fill_folder(const struct bundle *bundle, const char *folder, size_t *written,
                        struct error *error)
{
    bool ok = true;
    *written = 0;
    for (size_t i = 0; ok && i < bundle->count; i++) {
        const struct bundle_file *file = &bundle->files[i];
        char *path = text_format("%s/%s", folder, file->name);
        struct stat status;
        if (lstat(path, &status) != 0) {
            ok = file_write(path, file->contents.data, file->contents.length, error);
            ++*written;
        }
        free(path);
    }
    return ok;
}

void bundle_free(struct bundle *bundle)
{
    for (size_t i = 0; i < bundle->count; i++) {
        free(bundle->files[i].name);
        text_free(&bundle->files[i].contents);
    }
    free(bundle->files);
    *bundle = (struct bundle){0};
}
