#include "grader/class/handin/names.h"

#include "grader/base/text.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum {
    SHOWN_LIMIT_BYTES = 300,
};

const char *names_last_part(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool matches_any(const char *name, const char *const *patterns, int flags)
{
    for (; *patterns; patterns++)
        if (fnmatch(*patterns, name, FNM_CASEFOLD | flags) == 0)
            return true;
    return false;
}

/* Whether a pattern matches one or more whole parts anywhere in the path. */
static bool holds_any(const char *path, const char *const *patterns)
{
    for (const char *part = path; part; part = strchr(part, '/'), part += part != NULL)
        if (matches_any(part, patterns, FNM_PATHNAME | FNM_LEADING_DIR))
            return true;
    return false;
}

static int number_at(const char *at)
{
    if (strncasecmp(at, "ex", 2) != 0)
        return 0;
    at += strncasecmp(at, "exercise", 8) == 0 ? 8 : 2;
    at += *at == '_' || *at == '-' || *at == ' ';
    size_t digits = strspn(at, "0123456789");
    return digits == 1 || digits == 2 ? (int)strtol(at, NULL, 10) : 0;
}

int names_exercise(const char *path)
{
    static const char *const sources[] = {"*.c", "*.c.txt", NULL};
    const char *name = names_last_part(path);
    if (!matches_any(name, sources, 0))
        return 0;
    int found = 0;
    for (const char *at = name; *at; at++) {
        int number = at > name && isalpha((unsigned char)at[-1]) ? 0 : number_at(at);
        if (number && found && number != found)
            return 0;
        found = number ? number : found;
    }
    return found;
}

enum standing names_standing(const char *path)
{
    static const char *const work[] = {"exercises/[0-9][0-9]_*/ex[0-9][0-9].c", NULL};
    static const char *const kit[] = {"solutions", "course/*/original", NULL};
    static const char *const aside[] = {"build",   "tests",    "book",     "grader",
                                        "harness", "*test*.c", "*main*.c", NULL};
    static const char *const latest[] = {"*latest*.c", NULL};
    if (holds_any(path, work) && !strcasestr(path, "build/"))
        return STANDING_OWN;
    if (holds_any(path, kit))
        return STANDING_KIT;
    return holds_any(path, aside) && !holds_any(path, latest) ? STANDING_ASIDE : STANDING_OWN;
}

bool names_is_litter(const char *path)
{
    static const char *const litter[] = {".[!.]*", "__MACOSX", "Thumbs.db", "desktop.ini",
                                         "*~",     "#*#",      NULL};
    return holds_any(path, litter);
}

bool names_may_hold_work(const char *path)
{
    static const char *const patterns[] = {"*.c",
                                           "*.cc",
                                           "*.cpp",
                                           "*.c.*",
                                           "*.rar",
                                           "*.7z",
                                           "*.gz",
                                           "*.xz",
                                           "*.bz2",
                                           "*.zst",
                                           "ex[0-9][0-9].txt",
                                           NULL};
    return names_standing(path) == STANDING_OWN && matches_any(names_last_part(path), patterns, 0);
}

bool names_is_kit_folder(const char *name)
{
    static const char *const patterns[] = {
        "exercises", "solutions", "grader", "ex[0-9]", "ex[0-9][0-9]", "[0-9][0-9]_[a-z]*_*", NULL};
    return matches_any(name, patterns, 0);
}

char *names_for_people(const char *raw)
{
    struct text shown = {0};
    size_t length = strlen(raw);
    text_add_clean(&shown, raw, length > SHOWN_LIMIT_BYTES ? SHOWN_LIMIT_BYTES : length);
    text_add(&shown, "%s", length > SHOWN_LIMIT_BYTES ? "..." : "");
    for (char *at = shown.data; (at = strpbrk(at, "\n\t"));)
        *at = ' ';
    return text_take(&shown);
}
