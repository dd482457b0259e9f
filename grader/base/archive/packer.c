#include "grader/base/archive/packer.h"

#include "grader/base/archive/walk.h"
#include "grader/base/file.h"

#include <archive.h>
#include <archive_entry.h>
#include <fnmatch.h>
#include <libgen.h>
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
    int format, filter;
} formats[] = {
    {"*.zip", ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE},
    {"*.7z", ARCHIVE_FORMAT_7ZIP, ARCHIVE_FILTER_NONE},
    {"*.tar", ARCHIVE_FORMAT_TAR_PAX_RESTRICTED, ARCHIVE_FILTER_NONE},
    {"*.?(t)gz", ARCHIVE_FORMAT_TAR_PAX_RESTRICTED, ARCHIVE_FILTER_GZIP},
    {"*.?(t)xz", ARCHIVE_FORMAT_TAR_PAX_RESTRICTED, ARCHIVE_FILTER_XZ},
    {"*.?(t)bz2", ARCHIVE_FORMAT_TAR_PAX_RESTRICTED, ARCHIVE_FILTER_BZIP2},
    {"*.zst", ARCHIVE_FORMAT_TAR_PAX_RESTRICTED, ARCHIVE_FILTER_ZSTD},
};

static bool choose_format(struct packer *packer)
{
    for (size_t i = 0; i < COUNT_OF(formats) && walk_archive_ending(packer->path); i++) {
        if (fnmatch(formats[i].endings, packer->path, FNM_EXTMATCH | FNM_CASEFOLD) != 0)
            continue;
        archive_write_set_format(packer->archive, formats[i].format);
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
    SCOPED_STRING copy = text_copy(path);
    packer->failed = !choose_format(packer) || !file_make_folders(dirname(copy), error);
    if (!packer->failed)
        expect(packer,
               archive_write_open_filename(packer->archive, packer->partial_path) == ARCHIVE_OK);
    return packer;
}

void packer_add(struct packer *packer, const char *name, const void *bytes, size_t length,
                bool executable)
{
    if (packer->failed)
        return;
    struct walk_setting before = walk_pin_setting();
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, name);
    archive_entry_set_mode(entry, AE_IFREG | (executable ? 0755 : 0644));
    archive_entry_set_size(entry, (la_int64_t)length);
    archive_entry_set_mtime(entry, FIXED_TIME_S, 0);
    expect(packer,
           archive_write_header(packer->archive, entry) >= ARCHIVE_WARN &&
               (!length || archive_write_data(packer->archive, bytes, length) == (ssize_t)length));
    archive_entry_free(entry);
    walk_restore_setting(before);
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
