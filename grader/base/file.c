#include "grader/base/file.h"

#include "grader/base/units.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <libgen.h>
#include <sys/stat.h>
#include <unistd.h>

static bool read_open(int fd, const char *path, size_t limit, struct text *contents,
                      struct error *error)
{
    struct stat status;
    if (fstat(fd, &status) != 0)
        return error_system(error, "cannot read %s", path);
    if (!S_ISREG(status.st_mode))
        return error_set(error, "cannot read %s: it is %s", path,
                         S_ISDIR(status.st_mode) ? "a folder" : "not a regular file");
    char block[65536];
    for (size_t total = 0;;) {
        ssize_t got = read(fd, block, sizeof block);
        if (got < 0)
            return error_system(error, "cannot read %s", path);
        total += (size_t)got;
        if (total > limit || (size_t)status.st_size > limit)
            return error_set(error, "%s is larger than the limit of %s bytes", path,
                             units_count(limit).text);
        text_add_bytes(contents, block, (size_t)got);
        if (got == 0)
            return true;
    }
}

bool file_read(const char *path, size_t limit, struct text *contents, struct error *error)
{
    /* Without O_NONBLOCK, opening a FIFO would wait for a writer. */
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return error_system(error, "cannot read %s", path);
    bool ok = read_open(fd, path, limit, contents, error);
    close(fd);
    return ok;
}

static bool write_new(const char *path, const void *bytes, size_t length)
{
    unlink(path);
    FILE *file = fopen(path, "wbxe");
    if (!file)
        return false;
    bool written = length == 0 || fwrite(bytes, 1, length, file) == length;
    return fclose(file) == 0 && written;
}

bool file_write(const char *path, const void *bytes, size_t length, struct error *error)
{
    SCOPED_STRING copy = text_copy(path);
    SCOPED_STRING partial = text_format("%s.%d.partial", path, getpid());
    bool ok = file_make_folders(dirname(copy), error);
    if (ok && (!write_new(partial, bytes, length) || rename(partial, path) != 0)) {
        ok = error_system(error, "cannot write %s", path);
        unlink(partial);
    }
    return ok;
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool file_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool file_make_folders(const char *path, struct error *error)
{
    if (file_is_folder(path))
        return true;
    SCOPED_STRING copy = text_copy(path);
    const char *parent = dirname(copy);
    bool ok = strcmp(parent, path) == 0 || file_make_folders(parent, error);
    if (ok && mkdir(path, 0777) != 0 && !(errno == EEXIST && file_is_folder(path)))
        return error_system(error, "cannot make the folder %s", path);
    return ok;
}

bool file_check_unused(const char *folder, struct error *error)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return errno == ENOENT || error_system(error, "cannot use %s", folder);
    bool unused = true;
    for (const struct dirent *entry; unused && (entry = readdir(listing));)
        unused = entry->d_name[0] == '.';
    closedir(listing);
    return unused ||
           error_set(error, "%s has other files in it; choose a new or empty folder", folder);
}

char *file_temporary_folder(struct error *error)
{
    const char *parent = getenv("TMPDIR");
    if (!parent || !*parent)
        parent = "/tmp";
    char *path = text_format("%s/benchlings-XXXXXX", parent);
    if (mkdtemp(path))
        return path;
    error_system(error, "cannot make a temporary folder in %s", parent);
    free(path);
    return NULL;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    remove(path);
    return 0;
}

void file_remove_tree(const char *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}
