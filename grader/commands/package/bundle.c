#include "grader/commands/package/bundle.h"

#include "grader/base/archive/packer.h"
#include "grader/base/file.h"
#include "grader/base/memory.h"
#include "grader/engine/kit.h"

#include <dirent.h>
#include <stdlib.h>
#include <sys/stat.h>

enum {
    FILE_LIMIT_BYTES = 16 << 20,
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

static void add_path(struct bundle *bundle, const char *name, const char *path);

static void add_folder(struct bundle *bundle, const char *name, const char *path)
{
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, is_wanted, alphasort);
    if (count < 0)
        error_system(bundle->error, "cannot read %s", path);
    for (int i = 0; i < count; i++) {
        char *inner_name = text_format("%s/%s", name, entries[i]->d_name);
        char *inner_path = text_format("%s/%s", path, entries[i]->d_name);
        add_path(bundle, inner_name, inner_path);
        free(inner_name);
        free(inner_path);
        free(entries[i]);
    }
    free(entries);
}

static void add_path(struct bundle *bundle, const char *name, const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0) {
        error_system(bundle->error, "cannot read %s", path);
    } else if (S_ISDIR(status.st_mode)) {
        add_folder(bundle, name, path);
    } else if (S_ISREG(status.st_mode)) {
        struct bundle_file *file = bundle_add(bundle, name);
        /* Modes cannot be trusted: on a Windows drive every file is executable. */
        if (file_read(path, FILE_LIMIT_BYTES, &file->contents, bundle->error))
            file->executable = text_starts_with(text_string(&file->contents), "#!");
    }
}

void bundle_add_from_kit(struct bundle *bundle, const char *name, const char *kit_path)
{
    char *path = text_format("%s/%s", kit_root(), kit_path);
    add_path(bundle, name, path);
    free(path);
}

void bundle_add_starters(struct bundle *bundle, const struct catalog *catalog)
{
    for (size_t i = 0; i < catalog->count; i++) {
        char *name = text_format("exercises/%s", catalog->exercises[i].folder);
        char *path = exercise_original_path(&catalog->exercises[i], ".");
        add_path(bundle, name, path);
        free(path);
        free(name);
    }
}

bool bundle_save_archive(const struct bundle *bundle, const char *path)
{
    struct packer *packer = packer_open(path, bundle->error);
    for (size_t i = 0; i < bundle->count; i++) {
        const struct bundle_file *file = &bundle->files[i];
        packer_add(packer, file->name, file->contents.data, file->contents.length,
                   file->executable);
    }
    return packer_close(packer);
}

bool bundle_fill_folder(const struct bundle *bundle, const char *folder, size_t *written)
{
    *written = 0;
    for (size_t i = 0; i < bundle->count && !bundle->error->message[0]; i++) {
        const struct bundle_file *file = &bundle->files[i];
        char *path = text_format("%s/%s", folder, file->name);
        struct stat status;
        if (lstat(path, &status) != 0 &&
            file_write(path, file->contents.data, file->contents.length, bundle->error))
            ++*written;
        free(path);
    }
    return !bundle->error->message[0];
}

void bundle_free(struct bundle *bundle)
{
    for (size_t i = 0; i < bundle->count; i++) {
        free(bundle->files[i].name);
        text_free(&bundle->files[i].contents);
    }
    free(bundle->files);
    *bundle = (struct bundle){.error = bundle->error};
}
