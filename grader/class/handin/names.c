#include "grader/class/handin/names.h"

#include "grader/class/sheet/words.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>

#define EXERCISE_WORD "@(q|question|problem|task|exercice|ejercicio|esercizio|aufgabe)"

enum {
    SEVERAL = -1,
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
    const char *slash = strchr(path, '/');
    return matches_any(path, patterns, FNM_PATHNAME | FNM_LEADING_DIR) ||
           (slash && holds_any(slash + 1, patterns));
}

static int number_at(const char *at)
{
    if (strncasecmp(at, "ex", 2) != 0)
        return 0;
    at += strncasecmp(at, "exercise", 8) == 0 ? 8 : 2;
    if (*at == '_' || *at == '-' || *at == ' ')
        at++;
    size_t digits = strspn(at, "0123456789");
    return digits == 1 || digits == 2 ? (int)strtol(at, NULL, 10) : 0;
}

/* SEVERAL if the name holds two different numbers. It ends at a slash. */
static int numbers_in(const char *name)
{
    int found = 0;
    for (const char *at = name; *at && *at != '/'; at++) {
        int number = at > name && isalpha((unsigned char)at[-1]) ? 0 : number_at(at);
        if (number && found && number != found)
            return SEVERAL;
        found = number ? number : found;
    }
    return found;
}

static int number_in(const char *name)
{
    int number = numbers_in(name);
    return number == SEVERAL ? 0 : number;
}

int names_exercise(const char *path)
{
    static const char *const sources[] = {"*.c", "*.c.txt", NULL};
    const char *name = names_last_part(path);
    return matches_any(name, sources, 0) ? number_in(name) : 0;
}

int names_hinted_exercise(const char *path)
{
    static const char *const companions[] = {"*.h", "*.o", "*.d", "*.json", "makefile", NULL};
    static const char *const numbered[] = {"[0-9].*", "[0-9][0-9].*", "[0-9][0-9][_ ][a-z]*", NULL};
    const char *name = names_last_part(path), *folder = name - (name > path);
    if (names_place(path) == PLACE_KIT || matches_any(name, companions, 0))
        return 0;
    if (number_in(name))
        return number_in(name);
    if (names_place(path) != PLACE_OWN)
        return 0;
    if (matches_any(name, numbered, 0) && !names_may_hold_work(path))
        return (int)strtol(name, NULL, 10);
    if (words_fit(EXERCISE_WORD "?([-_ ])[0-9]?([0-9]).*", name))
        return (int)strtol(strpbrk(name, "0123456789"), NULL, 10);
    while (folder > path && folder[-1] != '/')
        folder--;
    return number_in(folder);
}

const char *names_without_revision(const char *name, int *revision)
{
    const char *end = strrchr(name, '.');
    end = end ? end : name + strlen(name);
    const char *digits = end;
    while (digits > name && isdigit((unsigned char)digits[-1]))
        digits--;
    bool revised = digits < end && end - digits <= 2 && digits > name + 1 && digits[-1] == '-';
    const char *plain =
        keep_format("%.*s%s", (int)((revised ? digits - 1 : end) - name), name, end);
    /* The number in ex-15.c is the exercise's. */
    revised = revised && number_in(plain) == number_in(name);
    *revision = revised ? (int)strtol(digits, NULL, 10) : 0;
    return revised ? plain : name;
}

/* As a word of its own, so that ex15_romain.c is no main and ex15_fastest.c no test. */
static bool is_named_as_test(const char *name)
{
    return words_fit("?(*[!a-z])@(test|tests|main)[!a-z]*", name);
}

enum place names_place(const char *path)
{
    static const char *const work[] = {"exercises/[0-9][0-9]_*/ex[0-9][0-9].c", NULL};
    static const char *const kit[] = {"solutions", "course/*/original", NULL};
    static const char *const aside[] = {"build", "tests", "book", "grader", "harness", NULL};
    if (holds_any(path, work) && !strcasestr(path, "build/"))
        return PLACE_OWN;
    if (holds_any(path, kit))
        return PLACE_KIT;
    bool is_test = names_exercise(path) && is_named_as_test(names_last_part(path));
    return is_test || holds_any(path, aside) ? PLACE_ASIDE : PLACE_OWN;
}

bool names_has_kit_layout(const char *path)
{
    static const char *const layouts[] = {"solutions/[0-9][0-9]_*", "course/*/original", NULL};
    return holds_any(path, layouts);
}

bool names_is_litter(const char *path)
{
    static const char *const litter[] = {".[!.]*", "__MACOSX", "Thumbs.db", "desktop.ini",
                                         "*~",     "#*#",      NULL};
    return holds_any(path, litter);
}

bool names_may_hold_work(const char *path)
{
    static const char *const patterns[] = {"*.c",     "*.cc",    "*.cpp",  "*.cxx", "*.c.*",
                                           "*.rar",   "*.gz",    "*.xz",   "*.bz2", "*.zst",
                                           "*.zip?*", "*.tgz?*", "*.7z?*", NULL};
    const char *name = names_last_part(path);
    return names_place(path) == PLACE_OWN &&
           (matches_any(name, patterns, 0) || numbers_in(name) == SEVERAL);
}

bool names_is_kit_folder(const char *name)
{
    static const char *const patterns[] = {
        "exercises", "solutions", "grader", "ex[0-9]", "ex[0-9][0-9]", "[0-9][0-9]_[a-z]*_*", NULL};
    return matches_any(name, patterns, 0);
}
