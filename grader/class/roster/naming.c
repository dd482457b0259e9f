/* Gives each student a name for people and another for the file system. */
#include "grader/class/roster/roster.h"

#include "grader/class/handin/names.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    SLUG_LIMIT_BYTES = 100,
};

/* Blackboard writes assignment_username, and both may hold underscores. The assignment is what
 * the whole class has in common. */
static void drop_assignment_name(struct roster *roster)
{
    const char *first = NULL;
    size_t shared = SIZE_MAX;
    for (size_t i = 0; i < roster->count; i++) {
        const char *name = roster->students[i].origin.name;
        if (roster->students[i].origin.platform != PLATFORM_BLACKBOARD)
            continue;
        first = first ? first : name;
        size_t length = 0;
        for (size_t at = 0; at < shared && name[at] && name[at] == first[at]; at++)
            length = name[at] == '_' ? at + 1 : length;
        shared = length;
    }
    for (size_t i = 0; i < roster->count; i++) {
        struct origin *origin = &roster->students[i].origin;
        if (origin->platform != PLATFORM_BLACKBOARD)
            continue;
        memmove(origin->name, origin->name + shared, strlen(origin->name + shared) + 1);
        memmove(origin->id, origin->id + shared, strlen(origin->id + shared) + 1);
    }
}

/* Accented letters stay. What a shell, a URL or Windows would take as special does not. */
static char *slug_of(const struct origin *origin)
{
    bool with_id = *origin->id && !text_ends_with(origin->name, origin->id);
    char *whole =
        text_format("%s%s%s", origin->name, with_id ? "_" : "", with_id ? origin->id : "");
    char *shown = names_for_people(*whole ? whole : "_");
    size_t length = strnlen(shown, SLUG_LIMIT_BYTES);
    while ((shown[length] & 0xc0) == 0x80)
        length--;
    shown[length] = '\0';
    for (size_t i = 0; i < length; i++) {
        unsigned char c = (unsigned char)shown[i];
        if (c < 0x80 && !isalnum(c) && (i == 0 || i + 1 == length || !strchr("-.", c)))
            shown[i] = '_';
    }
    free(whole);
    return shown;
}

static int by_slug(const void *left, const void *right)
{
    const struct enrolled *a = left, *b = right;
    return strcasecmp(a->slug, b->slug);
}

/* No other slug holds a plus sign, and the digest does not depend on who else is in the class. */
static void make_unique(struct enrolled *student)
{
    const struct origin *origin = &student->origin;
    char *whole = text_format("%d/%s/%s", (int)origin->platform, origin->name, origin->id);
    char *slug = text_format("%s+%.12s", student->slug, digest_of(whole, strlen(whole)).hex);
    free(student->slug);
    student->slug = slug;
    free(whole);
}

void roster_name_students(struct roster *roster)
{
    struct enrolled *students = roster->students;
    drop_assignment_name(roster);
    for (size_t i = 0; i < roster->count; i++)
        students[i].slug = slug_of(&students[i].origin);
    qsort(students, roster->count, sizeof *students, by_slug);
    for (size_t first = 0, end = 0; first < roster->count; first = end) {
        while (end < roster->count && by_slug(&students[first], &students[end]) == 0)
            end++;
        for (size_t i = first; end - first > 1 && i < end; i++)
            make_unique(&students[i]);
    }
    qsort(students, roster->count, sizeof *students, by_slug);
}
