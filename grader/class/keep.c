#include "grader/class/keep.h"
#include "grader/base/arena.h"

static GStringChunk *strings;
static struct list tables; /* so that a leak checker knows them to be kept */

void *keep_new(size_t count, size_t size)
{
    return arena_extend(&lasting_arena, NULL, 0, count, size);
}

const char *keep_string(char *string)
{
    if (!strings)
        strings = g_string_chunk_new(1 << 16);
    const char *kept = g_string_chunk_insert_const(strings, string);
    free(string);
    return kept;
}

const char *keep_text(struct text *text)
{
    return keep_string(text_take(text));
}

const char *keepf(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *string = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return keep_string(string);
}

const char *keep_part(const char *string, size_t length)
{
    return keep_string(g_strndup(string, length));
}

const char *keep_digest(const char *string)
{
    return keepf("%s", digest_of(string, strlen(string)).hex);
}

const char *keep_join(const char *first, const char *separator, const char *second)
{
    return keepf("%s%s%s", first, *first && *second ? separator : "", second);
}

/* The items end in NULL. Their room doubles whenever that NULL is the last to fit. */
void *list_add(struct list *list, const void *item)
{
    size_t used = list->count + 1;
    if ((used & (used - 1)) == 0)
        list->items =
            arena_extend(&lasting_arena, list->items, list->count, used + 1, sizeof(void *));
    return list->items[list->count++] = (void *)item;
}

struct list list_of(const void *item)
{
    struct list list = {0};
    if (item)
        list_add(&list, item);
    return list;
}

void list_add_once(struct list *list, const void *item)
{
    if (!list_has(*list, item))
        list_add(list, item);
}

void list_add_all(struct list *list, struct list others)
{
    FOR_EACH(void, item, others)
        list_add_once(list, item);
}

bool list_has(struct list list, const void *item)
{
    FOR_EACH(void, other, list)
        if (other == item)
            return true;
    return false;
}

void *list_first(struct list list)
{
    return list.count > 0 ? list.items[0] : NULL;
}

void list_sort(struct list list, GCompareFunc compare)
{
    GList *sorted = NULL;
    for (size_t i = list.count; i > 0; i--)
        sorted = g_list_prepend(sorted, list.items[i - 1]);
    sorted = g_list_sort(sorted, compare);
    for (size_t i = 0; sorted; sorted = g_list_delete_link(sorted, sorted))
        list.items[i++] = sorted->data;
}

struct list list_split(const char *string, const char *separators)
{
    struct list list = {0};
    char **parts = g_strsplit_set(string, separators, -1);
    for (char **part = parts; *part; part++)
        if (*g_strstrip(*part))
            list_add(&list, keepf("%s", *part));
    g_strfreev(parts);
    return list;
}

struct list index_find(GHashTable *index, const char *key)
{
    const struct list *list = index ? g_hash_table_lookup(index, key) : NULL;
    return list ? *list : (struct list){0};
}

void index_add(GHashTable **index, const char *key, const void *item)
{
    if (!*index)
        *index = list_add(&tables, g_hash_table_new(g_str_hash, g_str_equal));
    struct list *list = g_hash_table_lookup(*index, key);
    if (!list && *key)
        g_hash_table_insert(*index, (void *)keepf("%s", key), list = keep_new(1, sizeof *list));
    /* An item's keys are added together, so only the last can be the same. */
    if (list && (list->count == 0 || list->items[list->count - 1] != item))
        list_add(list, item);
}

void *index_once(GHashTable **index, const char *key, size_t size, struct list *all)
{
    if (index_find(*index, key).count == 0)
        index_add(index, key, list_add(all, keep_new(1, size)));
    return list_first(index_find(*index, key));
}
