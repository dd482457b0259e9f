#include "grader/engine/bundle.h"

#include "grader/base/arena.h"
#include "grader/base/file.h"

#include <errno.h>
#include <fnmatch.h>
#include <fts.h>
#include <sys/stat.h>

enum {
    FILE_LIMIT_BYTES = 16 << 20,
};

const struct bundle_file *bundle_find(const struct bundle *bundle, const char *name)
{
    const struct bundle_file *file = bundle->first;
    while (file && strcmp(file->name, name) != 0)
        file = file->next;
    return file;
}

void bundle_add_text(struct bundle *bundle, const char *name, struct text *contents)
{
    if (!bundle_find(bundle, name)) {
        struct bundle_file *file = arena_extend(&lasting_arena, NULL, 0, 1, sizeof *file);
        file->name = LASTING("%s", name);
        file->contents.data = arena_extend(&lasting_arena, contents->data, contents->length, 1, 1);
        file->contents.length = contents->length;
        if (bundle->count++ == 0)
            bundle->first = file;
        else
            bundle->last->next = file;
        bundle->last = file;
    }
    text_free(contents);
}

void bundle_add_string(struct bundle *bundle, const char *name, const char *contents)
{
    bundle_add_text(bundle, name, &(struct text){text_copy(contents), strlen(contents), 0});
}

bool bundle_add_file(struct bundle *bundle, const char *name, const char *path, struct error *error)
{
    struct text contents = {0};
    bool ok = file_read(path, FILE_LIMIT_BYTES, &contents, error);
    bundle_add_text(bundle, name, &contents);
    return ok;
}

static int by_name(const FTSENT **left, const FTSENT **right)
{
    return strcmp((*left)->fts_name, (*right)->fts_name);
}

bool bundle_add_matching(struct bundle *bundle, const char *prefix, const char *folder,
                         const char *pattern, struct error *error)
{
    char *start = (char *)LASTING("%s/", folder);
    FTS *tree = fts_open((char *[]){start, NULL}, FTS_LOGICAL, by_name);
    bool ok = true;
    for (FTSENT *entry; ok && (entry = fts_read(tree));) {
        const char *inner = entry->fts_path + strlen(start);
        if (entry->fts_level > 0 && fnmatch("@([.#]*|*~)", entry->fts_name, FNM_EXTMATCH) == 0)
            fts_set(tree, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_DC)
            ok = error_set(error, "%s is a link that leads back", entry->fts_path);
        else if (entry->fts_errno != 0 && entry->fts_errno != ENOENT)
            ok =
                error_set(error, "cannot read %s: %s", entry->fts_path, strerror(entry->fts_errno));
        else if (entry->fts_info == FTS_F && fnmatch(pattern, inner, FNM_EXTMATCH) == 0)
            ok = bundle_add_file(bundle, LASTING("%s%s", prefix, inner), entry->fts_path, error);
    }
    fts_close(tree);
    return ok;
}

bool bundle_fill_folder(struct bundle *bundle, const char *folder, struct error *error)
{
    for (const struct bundle_file *file = bundle->first; file; file = file->next) {
        const char *path = LASTING("%s/%s", folder, file->name);
        if (lstat(path, &(struct stat){0}) == 0)
            continue;
        if (!file_write(path, file->contents.data, file->contents.length, error))
            return false;
        bundle->written++;
    }
    return true;
}
