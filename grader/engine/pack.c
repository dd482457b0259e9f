#include "grader/engine/pack.h"

#include "grader/base/file.h"
#include "grader/base/spawn.h"
#include "grader/engine/bundle.h"
#include "grader/engine/catalog.h"
#include "grader/engine/kit.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define C_FILES "?(original/)*([!/]).[ch]"

enum {
    PACK_LIMIT = 16,
};

static const char *private_folders[1 + 2 * PACK_LIMIT + 1];
static size_t private_count = 1;

const char *const *pack_private_folders(void)
{
    private_folders[0] = kit_root();
    return private_folders;
}

bool pack_any_added(void)
{
    return private_count > 1;
}

static const char *replace_all(const char *string, const char *old, const char *new)
{
    struct text changed = {0};
    for (const char *at; (at = strstr(string, old)); string = at + strlen(old))
        text_add(&changed, "%.*s%s", (int)(at - string), string, new);
    text_add(&changed, "%s", string);
    return lasting_text(&changed);
}

/* A file's name or text, in which a variant has taken the place of its base. base may be NULL. */
static const char *renumbered(const char *string, const struct exercise *exercise,
                              const struct exercise *base)
{
    static const char *const prefixes[] = {"ex", "EX", "Lab ", "Exercise "};
    if (!base)
        return string;
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        string = replace_all(string, LASTING("%s%02d", prefixes[i], base->number),
                             LASTING("%s%02d", prefixes[i], exercise->number));
    string = replace_all(string, LASTING("grader/course/%s/", base->folder), "");
    return replace_all(string, base->chapter, exercise->chapter);
}

/* The exercise's own C files, and then those of any base that it does not replace. */
static bool gather(const struct exercise *exercise, const struct exercise *base,
                   struct bundle *files, struct error *error)
{
    struct bundle found = {0};
    if (!bundle_add_matching(&found, "", exercise->path, C_FILES, error) ||
        (base && !bundle_add_matching(&found, "", base->path, C_FILES, error)) ||
        (base && file_exists(base->solution) &&
         !bundle_add_file(&found, "solution.c", base->solution, error)))
        return false;
    for (const struct bundle_file *file = found.first; file; file = file->next)
        bundle_add_string(files, renumbered(file->name, exercise, base),
                          renumbered(file->contents.data, exercise, base));
    const char *needed[] = {LASTING("original/%s", exercise->header_name),
                            LASTING("original/%s", exercise->source_name),
                            exercise->withheld ? NULL : "checks.c", "driver.c", NULL};
    for (const char **name = needed; *name; name++)
        if (!bundle_find(files, *name))
            return error_set(error, "%s lacks %s", exercise->path, *name);
    return true;
}

/* Brings the exercise's copy up to date. A file that has not changed keeps its date, for make. */
static bool copy(const struct exercise *exercise, const struct exercise *base, struct error *error)
{
    struct bundle files = {0}, old = {0};
    if (!gather(exercise, base, &files, error) ||
        !bundle_add_matching(&old, "", exercise->sources, C_FILES, error))
        return false;
    for (const struct bundle_file *file = old.first; file; file = file->next) {
        const struct bundle_file *wanted = bundle_find(&files, file->name);
        const char *path = LASTING("%s/%s", exercise->sources, file->name);
        if (!(wanted && text_equals(&wanted->contents, &file->contents)) && unlink(path) != 0)
            return error_system(error, "cannot remove %s", path);
    }
    return bundle_fill_folder(&files, exercise->sources, error);
}

static bool link_to_kit(const char *build, const char *name, struct error *error)
{
    return symlink(LASTING("%s/%s", kit_root(), name), LASTING("%s/%s", build, name)) == 0 ||
           errno == EEXIST || error_system(error, "cannot write in %s", build);
}

/* With the links, make sees only short relative paths. It cannot cope with a space in one. */
static bool build_pack(const char *folder, const char *build, struct error *error)
{
    if (!catalog_load(error) || !catalog_add_pack(folder, build, error) || !catalog_load(error) ||
        !file_make_folders(build, error) || !link_to_kit(build, "grader", error) ||
        !link_to_kit(build, "harness", error))
        return false;
    const char *course = "course=";
    for (size_t i = 0; i < kit_catalog.count; i++) {
        const struct exercise *exercise = &kit_catalog.exercises[i];
        if (exercise->build != build)
            continue;
        if (!copy(exercise, catalog_by_number(exercise->varies), error))
            return false;
        if (!exercise->withheld)
            course = LASTING("%s %s", course, exercise->folder);
    }
    const char *compiler = LASTING("CC=%s", kit_compiler(NULL));
    const char *arguments[] = {"env",
                               "-u",
                               "MAKEFLAGS",
                               "make",
                               "-srj2",
                               "-C",
                               build,
                               "-fgrader/build.mk",
                               "BUILD=.",
                               compiler,
                               "course_folder=pack",
                               course,
                               "for-pack",
                               NULL};
    return spawn_succeeds((struct spawn){.arguments = arguments}) ||
           error_set(error, "the pack %s did not build; see the messages above", folder);
}

/* The pack's place in the user's cache. That it exists is what marks the pack as trusted. */
static const char *cache_of(const char *folder, struct error *error)
{
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (!cache || *cache != '/')
        cache = home && *home == '/' ? LASTING("%s/.cache", home) : NULL;
    char real[PATH_MAX];
    if (!realpath(folder, real))
        error_system(error, "cannot read the pack %s", folder);
    else if (!cache)
        error_set(error, "a pack is built in your cache, so set HOME or XDG_CACHE_HOME");
    else
        return LASTING("%s/benchlings/%.16s", cache, digest_of(real, strlen(real)).hex);
    return NULL;
}

bool pack_trust(const char *folder, struct error *error)
{
    const char *cache = cache_of(folder, error);
    return cache && file_make_folders(cache, error) &&
           (chmod(cache, S_IRWXU) == 0 || error_system(error, "cannot close %s", cache));
}

bool pack_add_if_trusted(const char *folder, struct error *error)
{
    const char *cache = cache_of(folder, &(struct error){0});
    return !cache || !file_exists(cache) || pack_add(folder, error);
}

bool pack_add(const char *folder, struct error *error)
{
    char real[PATH_MAX];
    if (!pack_trust(folder, error) || !realpath(folder, real))
        return error_system(error, "cannot read the pack %s", folder);
    for (size_t i = 1; i < private_count; i++)
        if (strcmp(private_folders[i], real) == 0)
            return true;
    if (private_count > 2 * (size_t)PACK_LIMIT)
        return error_set(error, "at most %d packs can be used at once", PACK_LIMIT);
    /* Each kit and version has a build of its own, since their files' dates prove nothing. */
    const char *kit = LASTING(KIT_VERSION " %s", kit_build_folder()),
               *cache = cache_of(real, error);
    const char *build = LASTING("%s/%.16s", cache, digest_of(kit, strlen(kit)).hex);
    private_folders[private_count++] = LASTING("%s", real);
    private_folders[private_count++] = build;

    int lock = open(cache, O_RDONLY | O_CLOEXEC);
    bool ok = (flock(lock, LOCK_EX) == 0 || error_system(error, "cannot lock %s", cache)) &&
              build_pack(real, build, error);
    close(lock);
    return ok;
}
