#include "grader/base/archive/walk.h"

#include "grader/base/file.h"
#include "grader/base/units.h"

#include <archive.h>
#include <archive_entry.h>
#include <dirent.h>
#include <fnmatch.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    BLOCK_BYTES = 65536,
    DEPTH_LIMIT = 32,
    PATH_LIMIT_BYTES = 2048,
};

static const char too_deep[] = "is past the limit of 32 folders or 2,048 bytes for a path";

struct walk {
    walk_visitor visit;
    void *context;
    size_t root_length;
    bool stopped;
};

size_t walk_archive_ending(const char *name)
{
    /* A platform or a browser numbers a second copy before the last dot: "work.tar-1.gz". */
    static const char endings[] = ".@(zip|7z|tar|tgz|txz|tbz2|tar*([-_ ()0-9]).@(gz|xz|bz2|zst))";
    for (const char *dot = name; (dot = strchr(dot, '.')); dot++)
        if (fnmatch(endings, dot, FNM_EXTMATCH | FNM_CASEFOLD) == 0)
            return strlen(dot);
    return 0;
}

struct walk_setting walk_pin_setting(void)
{
    static locale_t utf8;
    if (!utf8)
        utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    const char *zone = getenv("TZ");
    struct walk_setting before = {uselocale(utf8), zone ? text_copy(zone) : NULL};
    setenv("TZ", "UTC0", 1);
    tzset();
    return before;
}

void walk_restore_setting(struct walk_setting before)
{
    uselocale(before.locale);
    if (before.zone)
        setenv("TZ", before.zone, 1);
    else
        unsetenv("TZ");
    tzset();
    free(before.zone);
}

static const char *refusal_of_type(mode_t mode)
{
    if (S_ISLNK(mode))
        return "is a link";
    return S_ISREG(mode) || S_ISDIR(mode) ? NULL : "is not a regular file";
}

static int is_child(const struct dirent *entry)
{
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static bool walk_folder(struct walk *walk, const char *folder, int depth);

static void visit_on_disk(struct walk *walk, const char *path, int depth)
{
    struct walk_entry entry = {.path = path + walk->root_length + 1, .disk_path = path};
    struct stat status = {0};
    entry.refusal = lstat(path, &status) == 0 ? refusal_of_type(status.st_mode) : "cannot be read";
    entry.is_folder = S_ISDIR(status.st_mode);
    entry.size_bytes = (uint64_t)status.st_size;
    if (depth > DEPTH_LIMIT || strlen(entry.path) > PATH_LIMIT_BYTES)
        entry.refusal = too_deep;
    enum walk_next next = walk->visit(&entry, walk->context);
    if (next == WALK_ON && entry.is_folder && !entry.refusal &&
        !walk_folder(walk, path, depth + 1)) {
        entry.refusal = "cannot be read";
        next = walk->visit(&entry, walk->context);
    }
    walk->stopped |= next == WALK_STOP;
}

static bool walk_folder(struct walk *walk, const char *folder, int depth)
{
    SCOPED struct dirent **children = NULL;
    int count = scandir(folder, &children, is_child, alphasort);
    for (int i = 0; i < count; i++) {
        SCOPED_STRING path = text_format("%s/%s", folder, children[i]->d_name);
        if (!walk->stopped)
            visit_on_disk(walk, path, depth);
        free(children[i]);
    }
    return count >= 0;
}

/* Drops "." and empty parts, and takes the backslashes of Windows as slashes. An absolute path
 * gets ".." as its first part, so that it passes for nobody's folder. */
static const char *tidy_path(const char *name, struct text *path)
{
    bool climbs = name[0] == '/' || name[0] == '\\' || (name[0] && !strncmp(name + 1, ":/", 2));
    int depth = 0;
    text_add(path, "%s", climbs ? ".." : "");
    for (size_t length; *name && path->length <= PATH_LIMIT_BYTES; name += length) {
        name += strspn(name, "/\\");
        length = strcspn(name, "/\\");
        if (length == 0 || (length == 1 && name[0] == '.'))
            continue;
        climbs |= length == 2 && strncmp(name, "..", 2) == 0;
        text_add(path, "%s%.*s", path->length ? "/" : "",
                 (int)(length > PATH_LIMIT_BYTES ? PATH_LIMIT_BYTES + 1 : length), name);
        depth++;
    }
    if (climbs)
        return "climbs out of its folder";
    return depth > DEPTH_LIMIT || path->length > PATH_LIMIT_BYTES ? too_deep : NULL;
}

static void visit_in_archive(struct walk *walk, struct archive *archive,
                             struct archive_entry *header)
{
    const char *name = archive_entry_pathname(header);
    SCOPED_TEXT path = {0};
    struct walk_entry entry = {
        .refusal = tidy_path(name ? name : "(no name)", &path),
        .is_folder = archive_entry_filetype(header) == AE_IFDIR,
        .size_bytes = (uint64_t)archive_entry_size(header),
        .archive = archive,
    };
    entry.path = text_string(&path);
    if (!name)
        entry.refusal = "has a name that is not valid UTF-8";
    else if (archive_entry_hardlink(header))
        entry.refusal = "is a link";
    else if (archive_entry_is_encrypted(header))
        entry.refusal = "needs a password";
    else if (!entry.refusal)
        entry.refusal = refusal_of_type(archive_entry_filetype(header));
    if (path.length > 0)
        walk->stopped = walk->visit(&entry, walk->context) == WALK_STOP;
}

static const char *complaint_of(struct archive *archive)
{
    const char *complaint = archive_error_string(archive);
    return complaint ? complaint : "damaged";
}

/* Zips are read by their central directory, the only place that says which entries are links.
 * That also keeps a download that was cut short from passing for a smaller class. */
static bool walk_archive(struct walk *walk, const char *path, const struct text *bytes,
                         struct error *error)
{
    struct walk_setting before = walk_pin_setting();
    struct archive *archive = archive_read_new();
    archive_read_support_format_zip_seekable(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_format_7zip(archive);
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_zstd(archive);
    int status = path ? archive_read_open_filename(archive, path, BLOCK_BYTES)
                      : archive_read_open_memory(archive, text_string(bytes), bytes->length);
    struct archive_entry *header;
    while (!walk->stopped && (status == ARCHIVE_OK || status == ARCHIVE_WARN)) {
        status = archive_read_next_header(archive, &header);
        if (status == ARCHIVE_OK || status == ARCHIVE_WARN)
            visit_in_archive(walk, archive, header);
    }
    bool ok = walk->stopped || status == ARCHIVE_EOF ||
              error_set(error, "%s%sis not a whole zip, 7z or tar archive (%s)", path ? path : "",
                        path ? " " : "", complaint_of(archive));
    archive_read_free(archive);
    walk_restore_setting(before);
    return ok;
}

bool walk_path(const char *path, walk_visitor visit, void *context, struct error *error)
{
    struct walk walk = {visit, context, strlen(path), false};
    struct stat status;
    if (stat(path, &status) != 0 || access(path, R_OK) != 0)
        return error_system(error, "cannot read %s", path);
    if (S_ISREG(status.st_mode))
        return walk_archive(&walk, path, NULL, error);
    return walk_folder(&walk, path, 1) || error_system(error, "cannot read %s", path);
}

bool walk_bytes(const struct text *bytes, walk_visitor visit, void *context, struct error *error)
{
    return walk_archive(&(struct walk){.visit = visit, .context = context}, NULL, bytes, error);
}

bool walk_read(const struct walk_entry *entry, size_t limit_bytes, struct text *contents,
               struct error *error)
{
    if (entry->disk_path && entry->size_bytes <= limit_bytes)
        return file_read(entry->disk_path, limit_bytes, contents, &(struct error){0}) ||
               error_system(error, "cannot be read");
    char block[BLOCK_BYTES];
    for (size_t total = 0; entry->size_bytes <= limit_bytes;) {
        la_ssize_t got = archive_read_data(entry->archive, block, sizeof block);
        if (got < 0)
            return error_set(error, "is damaged (%s)", complaint_of(entry->archive));
        total += (size_t)got;
        if (total > limit_bytes)
            break;
        text_add_bytes(contents, block, (size_t)got);
        if (got == 0)
            return true;
    }
    return error_set(error, "is larger than the limit of %s bytes", units_count(limit_bytes).text);
}
