/* What the name of a file in a hand-in says about it. */
#include "grader/class/handin/handin.h"

/* Put around a pattern, these let it stand for whole parts anywhere in a path. */
#define IN_PATH(pattern) "(?:.*/)?(?:" pattern ")(?:/.*)?"

enum {
    SEVERAL = -1,
};

const char *names_last_part(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* 15 for ex15 or "Exercise 15", and SEVERAL if the name holds two different such numbers. */
static int numbers_in(const char *name)
{
    const char *const *parts =
        words_match(".*?(?<![a-z])ex(?:ercise)?[-_ ]?(\\d\\d?)(?!\\d)(.*)", name);
    if (!parts)
        return 0;
    int first = atoi(parts[1]), other = numbers_in(parts[2]);
    return other == 0 || other == first ? first : SEVERAL;
}

int names_exercise(const char *path)
{
    int number = words_fit(".*\\.c(\\.txt)?", path) ? numbers_in(names_last_part(path)) : 0;
    return MAX(number, 0);
}

int names_hinted_exercise(const char *path)
{
    const char *name = names_last_part(path);
    if (names_place(path) == PLACE_KIT || words_fit(".*\\.(h|o|d|json)|makefile", name))
        return 0;
    int number = numbers_in(name);
    if (number > 0 || names_place(path) != PLACE_OWN)
        return MAX(number, 0);
    /* 15.txt, "15 median.pdf" or q15.pdf; but "Lab 2 report.pdf" is none. */
    const char *const *parts = words_match("(?|(?:q|question|problem|task|e[xjs]erci[a-z]+|aufgabe)"
                                           "[-_ ]?(\\d\\d?)\\..*|(\\d\\d?)(?:\\.|[_ ][a-z]).*)",
                                           name);
    if (parts && (!g_ascii_isdigit(*name) || !names_may_hold_work(path)))
        return atoi(parts[1]);
    number = numbers_in(names_last_part(keep_string(g_path_get_dirname(path))));
    return MAX(number, 0);
}

const char *names_without_revision(const char *name, int *revision)
{
    const char *const *parts = words_match("(.+)-(\\d\\d?)(\\.[^.]*)?", name);
    const char *plain = parts ? keep_join(parts[1], "", parts[3]) : name;
    /* The number in ex-15.c is the exercise's. */
    bool is_revised = parts && numbers_in(plain) == numbers_in(name);
    *revision = is_revised ? atoi(parts[2]) : 0;
    return is_revised ? plain : name;
}

enum place names_place(const char *path)
{
    if (words_fit(IN_PATH("exercises/\\d\\d_[^/]*/ex\\d\\d\\.c"), path) &&
        !strcasestr(path, "build/"))
        return PLACE_OWN;
    if (words_fit(IN_PATH("solutions|course/[^/]*/original"), path))
        return PLACE_KIT;
    /* As a word of its own, so that ex15_romain.c is no main and ex15_fastest.c no test. */
    bool is_test = words_fit("(.*[^a-z])?(tests?|main)[^a-z/][^/]*", path) && names_exercise(path);
    bool is_aside = is_test || words_fit(IN_PATH("build|tests|book|grader|harness"), path);
    return is_aside ? PLACE_ASIDE : PLACE_OWN;
}

bool names_has_kit_layout(const char *path)
{
    return words_fit(IN_PATH("solutions/\\d\\d_[^/]*|course/[^/]*/original"), path);
}

bool names_is_litter(const char *path)
{
    return words_fit(IN_PATH("\\.[^./][^/]*|__MACOSX|Thumbs\\.db|desktop\\.ini|[^/]*~|#[^/]*#"),
                     path);
}

bool names_may_hold_work(const char *path)
{
    const char *name = names_last_part(path);
    const char *endings = ".*\\.(c|cc|cpp|cxx|c\\..*|rar|gz|xz|bz2|zst|(zip|tgz|7z).+)";
    return (words_fit(endings, name) || numbers_in(name) == SEVERAL) &&
           names_place(path) == PLACE_OWN;
}
