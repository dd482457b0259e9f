/* Memory in class/ has one rule: a struct text is freed by the function that declares it, and all
 * else is kept until the command ends. So strings, lists and structures are shared by plain
 * assignment. What grows with the reports or the sources, such as a page, is a struct text. */
#ifndef GRADER_CLASS_KEEP_H
#define GRADER_CLASS_KEEP_H

#include "grader/base/memory.h"
#include "grader/base/text.h"

#include <glib.h>
#include <string.h>

/* Zeroed room for count items. */
__attribute__((returns_nonnull)) void *keep_new(size_t count, size_t size);

/* Equal strings are kept once, so asking again for the same one costs no memory. */
__attribute__((format(printf, 1, 2), returns_nonnull)) const char *keep_format(const char *format,
                                                                               ...);
__attribute__((returns_nonnull)) const char *keep_part(const char *string, size_t length);

/* These take over a string from malloc, or a text. */
__attribute__((returns_nonnull)) const char *keep_string(char *string);
__attribute__((returns_nonnull)) const char *keep_text(struct text *text);

/* first and second with the separator between them, or whichever is not empty. */
const char *keep_join(const char *first, const char *separator, const char *second);

/* Pointers in order, none of them NULL. Start with {0}. */
struct list {
    void **items;
    size_t count;
};

/* Declares item, a pointer to type, and sets it to each of the list's in turn. */
// NOLINTBEGIN(bugprone-macro-parentheses): type and item make a declaration
#define FOR_EACH(type, item, list)                                                                 \
    for (type * item, *const *item##_next = (type *const *)(list).items;                           \
         item##_next && (item = *item##_next++);)
// NOLINTEND(bugprone-macro-parentheses)

void list_add(struct list *list, const void *item);
void list_add_once(struct list *list, const void *item);
void list_add_all(struct list *list, struct list others); /* each once */
bool list_has(struct list list, const void *item);
void *list_first(struct list list); /* NULL if it is empty */

/* compare is given two items, and not pointers to them. Equal items keep their order. */
void list_sort(struct list list, GCompareFunc compare);

/* The parts between any of the separators, without the spaces around them and without empty ones.
 */
struct list list_split(const char *string, const char *separators);

/* Lists under string keys. Start with {0}. Nothing is filed under "". */
struct index {
    GHashTable *table;
};

void index_add(struct index *index, const char *key, const void *item);
struct list index_find(struct index index, const char *key);

#endif
