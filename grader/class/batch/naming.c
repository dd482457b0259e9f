/* What students are called in the file system, their order, and finding one by what people call
 * them. */
#include "grader/base/memory.h"
#include "grader/class/batch/cohort.h"
#include "grader/class/sheet/words.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    SLUG_LIMIT_BYTES = 100,
};

/* Accented letters stay. What a shell, a URL or Windows would take as special does not. */
char *cohort_slug_of(const char *name, const char *id)
{
    bool with_id = *id && !text_ends_with(name, id);
    char *slug =
        text_format("%s%s%s", *name || *id ? name : "_", with_id ? "_" : "", with_id ? id : "");
    size_t length = strnlen(slug, SLUG_LIMIT_BYTES);
    while ((slug[length] & 0xc0) == 0x80)
        length--;
    slug[length] = '\0';
    for (size_t i = 0; i < length; i++) {
        unsigned char c = (unsigned char)slug[i];
        if (c < 0x80 && !isalnum(c) && (i == 0 || i + 1 == length || !strchr("-.", c)))
            slug[i] = '_';
    }
    return slug;
}

static int by_slug(const void *left, const void *right)
{
    const struct student *a = *(struct student *const *)left, *b = *(struct student *const *)right;
    return strcasecmp(a->slug, b->slug);
}

static void index_by_slug(struct cohort *cohort)
{
    cohort->by_slug = memory_resize(cohort->by_slug, cohort->count, sizeof(struct student *));
    for (size_t i = 0; i < cohort->count; i++)
        cohort->by_slug[i] = &cohort->students[i];
    qsort(cohort->by_slug, cohort->count, sizeof(struct student *), by_slug);
}

/* No other slug holds a plus sign, and the digest does not depend on who else is in the class. */
static void add_digest(struct cohort *cohort, struct student *student, size_t place)
{
    (void)place;
    char *whole = text_format("%d/%s/%s", (int)student->platform, student->name, student->id);
    student->slug = arena_format(&cohort->arena, "%s+%.12s", student->slug,
                                 digest_of(whole, strlen(whole)).hex);
    free(whole);
}

/* For two rows of a roster that nothing tells apart. */
static void add_place(struct cohort *cohort, struct student *student, size_t place)
{
    student->slug = arena_format(&cohort->arena, "%s+%zu", student->slug, place + 1);
}

static void part_equal_slugs(struct cohort *cohort,
                             void (*part)(struct cohort *, struct student *, size_t place))
{
    index_by_slug(cohort);
    for (size_t first = 0, end = 0; first < cohort->count; first = end) {
        while (end < cohort->count && by_slug(&cohort->by_slug[first], &cohort->by_slug[end]) == 0)
            end++;
        for (size_t i = first; end - first > 1 && i < end; i++)
            part(cohort, cohort->by_slug[i], i - first);
    }
}

struct sorted {
    char *key;
    struct student student;
};

static int by_name(const void *left, const void *right)
{
    const struct sorted *a = left, *b = right;
    int order = strcmp(a->key, b->key);
    return order ? order : strcmp(a->student.slug, b->student.slug);
}

void cohort_name_students(struct cohort *cohort)
{
    for (size_t i = 0; i < cohort->count; i++) {
        struct student *student = &cohort->students[i];
        if (!*student->slug)
            student->slug = arena_take(&cohort->arena, cohort_slug_of(student->name, student->id));
    }
    part_equal_slugs(cohort, add_digest);
    part_equal_slugs(cohort, add_place);
    struct sorted *sorted = memory_new(cohort->count, sizeof *sorted);
    for (size_t i = 0; i < cohort->count; i++)
        sorted[i] = (struct sorted){words_folded(cohort->students[i].name), cohort->students[i]};
    qsort(sorted, cohort->count, sizeof *sorted, by_name);
    for (size_t i = 0; i < cohort->count; i++) {
        cohort->students[i] = sorted[i].student;
        free(sorted[i].key);
    }
    free(sorted);
    index_by_slug(cohort);
}

const struct student *cohort_find(const struct cohort *cohort, const char *slug)
{
    if (cohort->count == 0)
        return NULL;
    const struct student wanted = {.slug = slug}, *key = &wanted;
    struct student *const *found =
        bsearch(&key, cohort->by_slug, cohort->count, sizeof(struct student *), by_slug);
    return found && strcmp((*found)->slug, slug) == 0 ? *found : NULL;
}

/* From the strictest way of reading a row to the loosest. The first that finds anyone counts. */
enum closeness {
    AS_WRITTEN,
    BY_ALIAS,
    BY_GROUP,
    BY_ID_AND_WORDS, /* "Ann Lee" with the id of Canvas's "leeann" */
    BY_USERNAME,     /* s101 for Blackboard's Bench_Timing_s101 */
    CLOSENESS_COUNT,
};

struct wanted {
    const char *name, *id;
    char *name_key, *id_key;
};

static bool is_written(const struct student *student, const char *text)
{
    return !*text || strcmp(text, student->id) == 0 || strcmp(text, student->name) == 0 ||
           strcmp(text, student->slug) == 0;
}

static bool is_meant(const struct student *student, const struct wanted *wanted,
                     enum closeness closeness)
{
    bool id_fits = !*wanted->id || words_listed(student->aliases, '\n', wanted->id_key);
    bool is_group_row = strcmp(wanted->id_key, "group") == 0;
    size_t spare = strlen(student->id) - strlen(wanted->name);
    switch (closeness) {
    case AS_WRITTEN:
        return is_written(student, wanted->name) &&
               (!*wanted->id || strcmp(wanted->id, student->id) == 0);
    case BY_ALIAS:
        return id_fits &&
               (!*wanted->name || words_listed(student->aliases, '\n', wanted->name_key));
    case BY_GROUP:
        return (!*wanted->id || is_group_row) && *student->group &&
               words_same_key(student->group, wanted->name);
    case BY_ID_AND_WORDS:
        return *wanted->id && id_fits &&
               person_may_be_named(&(struct person){.id = "", .name = wanted->name, .logins = ""},
                                   student->name);
    case BY_USERNAME:
        return student->platform == PLATFORM_BLACKBOARD && !*wanted->id && !student->on_roster &&
               text_ends_with(student->id, wanted->name) && spare && student->id[spare - 1] == '_';
    case CLOSENESS_COUNT:
        break;
    }
    return false;
}

bool cohort_look_up(const struct cohort *cohort, const char *name, const char *id,
                    struct positions *found, struct error *error)
{
    struct wanted wanted = {name, id, words_key(name), words_key(id)};
    enum closeness closeness = AS_WRITTEN;
    *found = (struct positions){0};
    for (; (*name || *id) && closeness < CLOSENESS_COUNT; closeness++) {
        for (size_t i = 0; i < cohort->count; i++)
            if (is_meant(&cohort->students[i], &wanted, closeness))
                positions_add(found, i);
        if (found->count > 0)
            break;
    }
    free(wanted.name_key);
    free(wanted.id_key);
    return found->count <= 1 || closeness == BY_GROUP ||
           error_set(error, "\"%s\" could be two students; write \"%s\" or \"%s\"",
                     *name ? name : id, cohort->students[found->items[0]].slug,
                     cohort->students[found->items[1]].slug);
}
