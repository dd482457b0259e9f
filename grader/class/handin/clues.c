#include "grader/class/handin/clues.h"

#include "grader/base/memory.h"
#include "grader/class/handin/names.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* The number in the next #include "exNN.h", or 0 if there is none. Moves *at past it. */
static int next_header(const char **at)
{
    static const char directive[] = "#include", opening[] = "\"ex";
    for (const char *found; (found = strstr(*at, directive));) {
        *at = found + strlen(directive);
        *at += strspn(*at, " \t");
        if (!text_starts_with(*at, opening))
            continue;
        const char *digits = *at + strlen(opening);
        if (isdigit((unsigned char)digits[0]) && isdigit((unsigned char)digits[1]) &&
            text_starts_with(digits + 2, ".h\""))
            return (int)strtol(digits, NULL, 10);
    }
    return 0;
}

int clues_exercise(const struct text *contents)
{
    const char *at = text_string(contents);
    int first = next_header(&at), next = first;
    while (next && next == first)
        next = next_header(&at);
    return next ? 0 : first;
}

bool clues_show_work(const char *path, const struct text *contents)
{
    static const char *const archives[] = {"PK\3\4", "\x1f\x8b", "7z\xbc\xaf", "\xfd\x37zXZ",
                                           "Rar!"};
    const char *at = text_string(contents);
    for (size_t i = 0; i < COUNT_OF(archives); i++)
        if (text_starts_with(at, archives[i]))
            return !strchr(names_last_part(path), '.');
    return next_header(&at) != 0;
}
