#include "grader/base/archive/packer.h"

#include "grader/base/archive/setting.h"
#include "grader/base/archive/walk.h"
#include "grader/base/file.h"
#include "grader/base/memory.h"

#include <archive.h>
#include <archive_entry.h>
#include <fnmatch.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    /* 2020-01-01. It is in the past, or make would warn of clock skew in an unpacked kit. */
    FIXED_TIME_S = 1577836800,
};

struct packer {
    struct archive *archive;
    char *path, *partial_path;
    struct error *error;
    bool failed;
};

static void expect(struct packer *packer, bool ok)
{
    if (ok)
        return;
    packer->failed = true;
    int cause = archive_errno(packer->archive);
    error_set(packer->error, "cannot write %s: %s", packer->path,
              cause > 0 ? strerror(cause) : archive_error_string(packer->archive));
}

static const struct {
    const char *endings;
    int (*set_format)(struct archive *archive);
    int filter;
} formats[] = {
    {.endings = "*.zip", .set_format = archive_write_set_format_zip},
    {.endings = "*.7z", .set_format = archive_write_set_format_7zip},
    {.endings = "*.tar", .set_format = archive_write_set_format_pax_restricted},
    {.endings = "*.?(t)gz",
     .set_format = archive_write_set_format_pax_restricted,
     .filter = ARCHIVE_FILTER_GZIP},
    {.endings = "*.?(t)xz",
     .set_format = archive_write_set_format_pax_restricted,
     .filter = ARCHIVE_FILTER_XZ},
    {.endings = "*.?(t)bz2",
     .set_format = archive_write_set_format_pax_restricted,
     .filter = ARCHIVE_FILTER_BZIP2},
    {.endings = "*.zst",
     .set_format = archive_write_set_format_pax_restricted,
     .filter = ARCHIVE_FILTER_ZSTD},
};

static bool choose_format(struct packer *packer)
{
    for (size_t i = 0; i < COUNT_OF(formats) && walk_archive_ending(packer->path); i++) {
        if (fnmatch(formats[i].endings, packer->path, FNM_EXTMATCH | FNM_CASEFOLD) != 0)
            continue;
        formats[i].set_format(packer->archive);
        archive_write_add_filter(packer->archive, formats[i].filter);
        if (formats[i].filter == ARCHIVE_FILTER_GZIP)
            archive_write_set_filter_option(packer->archive, "gzip", "timestamp", NULL);
        return true;
    }
    return error_set(packer->error, "%s must end in .zip, .tar or .tar.gz", packer->path);
}

struct packer *packer_open(const char *path, struct error *error)
{
    struct packer *packer = memory_new(1, sizeof *packer);
    *packer = (struct packer){.archive = archive_write_new(),
                              .path = text_copy(path),
                              .partial_path = text_format("%s.%d.partial", path, getpid()),
                              .error = error};
    char *copy = text_copy(path);
    packer->failed = !choose_format(packer) || !file_make_folders(dirname(copy), error);
    if (!packer->failed)
        expect(packer,
               archive_write_open_filename(packer->archive, packer->partial_path) == ARCHIVE_OK);
    free(copy);
    return packer;
}

void packer_add(struct packer *packer, const char *name, const void *bytes, size_t length,
                bool executable)
{
    if (packer->failed)
        return;
    struct setting before = setting_pin();
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, name);
    archive_entry_set_mode(entry, AE_IFREG | (executable ? 0755 : 0644));
    archive_entry_set_size(entry, (la_int64_t)length);
    archive_entry_set_mtime(entry, FIXED_TIME_S, 0);
    expect(packer,
           archive_write_header(packer->archive, entry) >= ARCHIVE_WARN &&
               (!length || archive_write_data(packer->archive, bytes, length) == (ssize_t)length));
    archive_entry_free(entry);
    setting_restore(before);
}

void packer_abandon(struct packer *packer)
{
    packer->failed = true;
}

bool packer_close(struct packer *packer)
{
    if (!packer->failed)
        expect(packer, archive_write_close(packer->archive) == ARCHIVE_OK);
    archive_write_free(packer->archive);
    if (!packer->failed && rename(packer->partial_path, packer->path) != 0)
        packer->failed = !error_system(packer->error, "cannot write %s", packer->path);
    bool ok = !packer->failed;
    if (!ok)
        unlink(packer->partial_path);
    free(packer->path);
    free(packer->partial_path);
    free(packer);
    return ok;
}
