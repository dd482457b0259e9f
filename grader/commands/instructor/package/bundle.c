#include "grader/commands/instructor/package/bundle.h"

#include "grader/base/archive/packer.h"
#include "grader/base/file.h"
#include "grader/base/memory.h"
#include "grader/engine/kit.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <sys/stat.h>

enum {
    FILE_LIMIT_BYTES = 16 << 20,
    DEPTH_LIMIT = 16, /* of folders, which a link to an outer one would pass */
};

struct bundle_file *bundle_add(struct bundle *bundle, const char *name)
{
    bundle->files = memory_grow(bundle->files, bundle->count, sizeof *bundle->files);
    struct bundle_file *file = &bundle->files[bundle->count++];
    file->name = text_format("%s%s", bundle->folder ? bundle->folder : "", name);
    return file;
}

static int is_wanted(const struct dirent *entry)
{
    const char *name = entry->d_name;
    return name[0] != '.' && name[0] != '#' && !text_ends_with(name, "~");
}

static bool add_path(struct bundle *bundle, const char *name, const char *path, int depth,
                     struct error *error);

static bool add_folder(struct bundle *bundle, const char *name, const char *path, int depth,
                       struct error *error)
{
    if (depth == DEPTH_LIMIT)
        return error_set(error, "%s lies over %d folders deep; look for a link that leads back",
                         path, DEPTH_LIMIT);
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, is_wanted, alphasort);
    bool ok = count >= 0 || error_system(error, "cannot read %s", path);
    for (int i = 0; i < count; i++) {
        char *inner_name = text_format("%s/%s", name, entries[i]->d_name);
        char *inner_path = text_format("%s/%s", path, entries[i]->d_name);
        ok = ok && add_path(bundle, inner_name, inner_path, depth + 1, error);
        free(inner_name);
        free(inner_path);
        free(entries[i]);
    }
    free(entries);
    return ok;
}

static bool add_path(struct bundle *bundle, const char *name, const char *path, int depth,
                     struct error *error)
{
    if (file_is_folder(path))
        return add_folder(bundle, name, path, depth, error);
    struct bundle_file *file = bundle_add(bundle, name);
    if (!file_read(path, FILE_LIMIT_BYTES, &file->contents, error))
        return false;
    /* Modes cannot be trusted: on a Windows drive every file is executable. */
    file->executable = text_starts_with(text_string(&file->contents), "#!");
    return true;
}

bool bundle_add_from_kit(struct bundle *bundle, const char *name, const char *kit_path,
                         struct error *error)
{
    char *path = text_format("%s/%s", kit_root(), kit_path);
    bool ok = add_path(bundle, name, path, 0, error);
    free(path);
    return ok;
}

bool bundle_add_starters(struct bundle *bundle, const struct catalog *catalog, struct error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < catalog->count; i++) {
        char *name = text_format("exercises/%s", catalog->exercises[i].folder);
        char *path = exercise_original_path(&catalog->exercises[i], ".");
        ok = add_path(bundle, name, path, 0, error);
        free(path);
        free(name);
    }
    return ok;
}

static void free_file(struct bundle_file *file)
{
    free(file->name);
    text_free(&file->contents);
}

void bundle_remove(struct bundle *bundle, const char *pattern)
{
    char *whole = text_format("%s%s", bundle->folder ? bundle->folder : "", pattern);
    size_t kept = 0;
    for (size_t i = 0; i < bundle->count; i++) {
        if (fnmatch(whole, bundle->files[i].name, FNM_PATHNAME | FNM_LEADING_DIR) == 0)
            free_file(&bundle->files[i]);
        else
            bundle->files[kept++] = bundle->files[i];
    }
    bundle->count = kept;
    free(whole);
}

bool bundle_save_archive(const struct bundle *bundle, const char *path, struct error *error)
{
    struct packer *packer = packer_open(path, error);
    for (size_t i = 0; i < bundle->count; i++) {
        const struct bundle_file *file = &bundle->files[i];
        packer_add(packer, file->name, file->contents.data, file->contents.length,
                   file->executable);
    }
    return packer_close(packer);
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
    for (size_t i = 0; i < bundle->count; i++)
        free_file(&bundle->files[i]);
    free(bundle->files);
    *bundle = (struct bundle){0};
}
