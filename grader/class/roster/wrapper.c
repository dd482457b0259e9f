#include "grader/class/roster/wrapper.h"

#include "grader/base/archive/walk.h"
#include "grader/base/file.h"
#include "grader/class/handin/names.h"
#include "grader/class/roster/platform.h"

#include <stdlib.h>
#include <string.h>

struct top_level {
    char *prefix; /* the folders that all work lies in, with a final slash */
    bool platform_names, one_handin, several_children;
    char *first_child;
};

static bool is_platform_name(const char *part, size_t length, bool is_folder)
{
    char *name = text_format("%.*s", (int)length, part);
    struct origin origin = {0};
    bool known = platform_identify(name, is_folder, &origin);
    origin_free(&origin);
    free(name);
    return known;
}

/* The length of the folders in front of a file, up to one that a platform named. */
static size_t folders_length(const char *path)
{
    const char *part = path;
    for (const char *slash; (slash = strchr(part, '/')); part = slash + 1)
        if (is_platform_name(part, (size_t)(slash - part), true))
            break;
    return (size_t)(part - path);
}

/* A read-me beside the wrapper is nobody's work, and nor is a path that starts outside. */
static bool says_nothing(const struct walk_entry *entry)
{
    const char *path = entry->path;
    if (text_starts_with(path, "../"))
        return true;
    return !strchr(path, '/') && !names_exercise(path) && !walk_archive_ending(path) &&
           !is_platform_name(path, strlen(path), false);
}

static enum walk_next narrow_prefix(const struct walk_entry *entry, void *context)
{
    struct top_level *top = context;
    if (names_is_litter(entry->path))
        return WALK_SKIP;
    if (entry->is_folder || says_nothing(entry))
        return WALK_ON;
    if (!top->prefix)
        top->prefix = text_format("%.*s", (int)folders_length(entry->path), entry->path);
    size_t shared = 0;
    for (size_t i = 0; top->prefix[i] && top->prefix[i] == entry->path[i]; i++)
        shared = entry->path[i] == '/' ? i + 1 : shared;
    top->prefix[shared] = '\0';
    return shared ? WALK_ON : WALK_STOP;
}

static enum walk_next inspect_child(const struct walk_entry *entry, void *context)
{
    struct top_level *top = context;
    if (names_is_litter(entry->path))
        return WALK_SKIP;
    if (entry->is_folder || !text_starts_with(entry->path, top->prefix))
        return WALK_ON;
    const char *path = entry->path + strlen(top->prefix);
    char *child = text_format("%.*s", (int)strcspn(path, "/"), path);
    bool is_folder = strchr(path, '/') != NULL;
    top->platform_names |= is_platform_name(child, strlen(child), is_folder);
    top->one_handin |= is_folder ? names_is_kit_folder(child) : names_exercise(child) != 0;
    if (names_exercise(path) || walk_archive_ending(path)) {
        if (!top->first_child)
            top->first_child = text_copy(child);
        top->several_children |= strcmp(child, top->first_child) != 0;
    }
    free(child);
    return top->platform_names ? WALK_STOP : WALK_ON;
}

char *wrapper_find(const char *input, struct error *error)
{
    struct top_level top = {0};
    bool ok = walk_path(input, narrow_prefix, &top, error);
    if (ok && top.prefix && *top.prefix)
        ok = walk_path(input, inspect_child, &top, error);
    bool wraps =
        top.platform_names || (!file_is_folder(input) && top.several_children && !top.one_handin);
    char *wrapper = ok ? text_copy(wraps ? top.prefix : "") : NULL;
    free(top.prefix);
    free(top.first_child);
    return wrapper;
}
