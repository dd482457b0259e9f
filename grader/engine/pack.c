#include "grader/engine/pack.h"

#include "grader/base/file.h"
#include "grader/base/memory.h"
#include "grader/base/spawn.h"
#include "grader/engine/bundle.h"
#include "grader/engine/catalog.h"
#include "grader/engine/kit.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static struct pack packs[1 + PACK_LIMIT];
static size_t pack_count = 1;

const struct pack *pack_all(size_t *count)
{
    if (!packs[0].folder) {
        char *course = text_format("%s/grader/course", kit_root());
        packs[0] = (struct pack){course, course, text_copy(kit_build_folder())};
    }
    *count = pack_count;
    return packs;
}

const char *const *pack_private_folders(void)
{
    static const char *folders[2 * COUNT_OF(packs)];
    folders[0] = kit_root();
    for (size_t i = 1; i < pack_count; i++) {
        folders[2 * i - 1] = packs[i].folder;
        folders[2 * i] = packs[i].build;
    }
    return folders;
}

/* Frees the string, and returns it with every old made new. */
static char *replace_all(char *string, const char *old, const char *new)
{
    struct text changed = {0};
    const char *rest = string;
    for (const char *at; (at = strstr(rest, old)); rest = at + strlen(old))
        text_add(&changed, "%.*s%s", (int)(at - rest), rest, new);
    text_add(&changed, "%s", rest);
    free(string);
    return text_take(&changed);
}

/* A file's name or text, in which a variant has taken the place of its base. base may be NULL. */
static char *renumbered(const char *string, const struct exercise *exercise,
                        const struct exercise *base)
{
    static const char *const prefixes[] = {"ex", "EX", "Lab ", "Exercise "};
    char *result = text_copy(string), old[PATH_MAX], new[PATH_MAX];
    if (!base)
        return result;
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        snprintf(old, sizeof old, "%s%02d", prefixes[i], base->number);
        snprintf(new, sizeof new, "%s%02d", prefixes[i], exercise->number);
        result = replace_all(result, old, new);
    }
    snprintf(old, sizeof old, "grader/course/%s/", base->folder);
    return replace_all(replace_all(result, old, ""), base->chapter, exercise->chapter);
}

/* One folder of an exercise's copy, while it is being brought up to date. */
struct copy {
    const struct exercise *exercise, *base;
    char *folder;
    struct text names; /* of the files that it has been given, each between slashes */
    struct error *error;
};

static bool has_file(const struct copy *copy, const char *name)
{
    char *entry = text_format("/%s/", name);
    bool found = strstr(text_string(&copy->names), entry);
    free(entry);
    return found;
}

/* The first file of each name wins. One that has not changed keeps its date, for make. */
static bool copy_file(struct copy *copy, const char *from, const char *given_name)
{
    struct text source = {0}, old = {0};
    char *name = renumbered(given_name, copy->exercise, copy->base);
    char *to = text_format("%s/%s", copy->folder, name);
    bool ok = has_file(copy, name);
    if (!ok && file_read(from, BUNDLE_FILE_LIMIT_BYTES, &source, copy->error)) {
        char *new = renumbered(text_string(&source), copy->exercise, copy->base);
        bool same = file_read(to, BUNDLE_FILE_LIMIT_BYTES, &old, &(struct error){0}) &&
                    strcmp(text_string(&old), new) == 0;
        ok = same || file_write(to, new, strlen(new), copy->error);
        text_add(&copy->names, "/%s/", name);
        free(new);
    }
    text_free(&source);
    text_free(&old);
    free(name);
    free(to);
    return ok;
}

static bool remove_if_stale(struct copy *copy, const char *path, const char *name)
{
    return has_file(copy, name) || unlink(path) == 0 ||
           error_system(copy->error, "cannot remove %s", path);
}

static bool each_c_file(struct copy *copy, const char *parent, const char *inner,
                        bool (*visit)(struct copy *copy, const char *path, const char *name))
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", parent, inner);
    DIR *listing = opendir(path);
    if (!listing)
        return errno == ENOENT || error_system(copy->error, "cannot read %s", path);
    bool ok = true;
    for (const struct dirent *entry; ok && (entry = readdir(listing));) {
        snprintf(path, sizeof path, "%s/%s/%s", parent, inner, entry->d_name);
        if (fnmatch("*.[ch]", entry->d_name, FNM_PERIOD) == 0)
            ok = visit(copy, path, entry->d_name);
    }
    closedir(listing);
    return ok;
}

static bool copy_folder(const struct exercise *exercise, const struct exercise *base,
                        const char *inner, struct error *error)
{
    struct copy copy = {exercise, base, text_format("%s/%s", exercise->sources, inner), {0}, error};
    bool ok = each_c_file(&copy, exercise->path, inner, copy_file) &&
              (!base || each_c_file(&copy, base->path, inner, copy_file));
    if (ok && base && strcmp(inner, ".") == 0 && exercise_has_solution(base)) {
        char *solution = exercise_solution_path(base);
        ok = copy_file(&copy, solution, "solution.c");
        free(solution);
    }
    ok = ok && each_c_file(&copy, exercise->sources, inner, remove_if_stale);
    text_free(&copy.names);
    free(copy.folder);
    return ok;
}

static bool link_to_kit(const struct pack *pack, const char *name, struct error *error)
{
    char target[PATH_MAX], path[PATH_MAX];
    snprintf(target, sizeof target, "%s/%s", kit_root(), name);
    snprintf(path, sizeof path, "%s/%s", pack->build, name);
    return symlink(target, path) == 0 || errno == EEXIST ||
           error_system(error, "cannot write %s", path);
}

/* With the links, make sees only short relative paths. It cannot cope with a space in one. */
static bool build(const struct pack *pack, struct error *error)
{
    struct catalog catalog;
    if (!link_to_kit(pack, "grader", error) || !link_to_kit(pack, "harness", error) ||
        !catalog_load(&catalog, error))
        return false;
    struct text course = {0};
    text_add(&course, "course=");
    bool ok = true;
    for (size_t i = 0; ok && i < catalog.count; i++) {
        const struct exercise *exercise = &catalog.exercises[i];
        const struct exercise *base = catalog_by_number(&catalog, exercise->varies);
        if (exercise->pack != pack)
            continue;
        ok = copy_folder(exercise, base, ".", error) &&
             copy_folder(exercise, base, "original", error) && exercise_is_whole(exercise, error);
        if (!exercise->withheld)
            text_add(&course, " %s", exercise->folder);
    }
    char *compiler = text_format("CC=%s", kit_compiler(NULL));
    const char *arguments[] = {"env",      "-u",     "MAKEFLAGS",          "make",
                               "-srj2",    "-C",     pack->build,          "-fgrader/build.mk",
                               "BUILD=.",  compiler, "course_folder=pack", course.data,
                               "for-pack", NULL};
    ok =
        ok && (spawn_succeeds((struct spawn){.arguments = arguments}) ||
               error_set(error, "the pack %s did not build; see the messages above", pack->folder));
    free(compiler);
    text_free(&course);
    catalog_free(&catalog);
    return ok;
}

/* The pack's place in the user's cache. That it exists is what marks the pack as trusted. */
static char *cache_of(const char *folder, struct error *error)
{
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    char real[PATH_MAX];
    if (!realpath(folder, real))
        error_system(error, "cannot read the pack %s", folder);
    else if (cache && *cache == '/')
        return text_format("%s/benchlings/%.16s", cache, digest_of(real, strlen(real)).hex);
    else if (home && *home == '/')
        return text_format("%s/.cache/benchlings/%.16s", home, digest_of(real, strlen(real)).hex);
    else
        error_set(error, "a pack is built in your cache, so set HOME or XDG_CACHE_HOME");
    return NULL;
}

bool pack_trust(const char *folder, struct error *error)
{
    char *cache = cache_of(folder, error);
    bool ok = cache && file_make_folders(cache, error) &&
              (chmod(cache, S_IRWXU) == 0 || error_system(error, "cannot close %s", cache));
    free(cache);
    return ok;
}

bool pack_add_if_trusted(const char *folder, struct error *error)
{
    char *cache = cache_of(folder, &(struct error){0});
    bool trusted = cache && file_exists(cache);
    free(cache);
    return !trusted || pack_add(folder, error);
}

bool pack_add(const char *folder, struct error *error)
{
    char real[PATH_MAX], kit[PATH_MAX];
    if (!realpath(folder, real))
        return error_system(error, "cannot read the pack %s", folder);
    for (size_t i = 1; i < pack_count; i++)
        if (strcmp(packs[i].folder, real) == 0)
            return true;
    if (pack_count == COUNT_OF(packs))
        return error_set(error, "at most %d packs can be used at once", PACK_LIMIT);
    if (!pack_trust(real, error))
        return false;
    /* Each kit and version has a build of its own, since their files' dates prove nothing. */
    snprintf(kit, sizeof kit, KIT_VERSION " %s", kit_build_folder());
    char *cache = cache_of(real, error);
    struct pack *pack = &packs[pack_count++];
    pack->folder = text_copy(real);
    pack->build = text_format("%s/%.16s", cache, digest_of(kit, strlen(kit)).hex);
    pack->sources = text_format("%s/pack", pack->build);

    int lock = open(cache, O_RDONLY | O_CLOEXEC);
    bool ok = (flock(lock, LOCK_EX) == 0 || error_system(error, "cannot lock %s", cache)) &&
              file_make_folders(pack->build, error) && build(pack, error);
    close(lock);
    free(cache);
    return ok;
}
