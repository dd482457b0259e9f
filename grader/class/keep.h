/* Memory in class/ has one rule: a struct text or a piece of JSON is freed by the function that
 * declares it, and all else is kept until the command ends. So strings, lists and structures are
 * shared by plain assignment. What grows with the reports or the sources, such as a page, is a
 * struct text. */
#ifndef GRADER_CLASS_KEEP_H
#define GRADER_CLASS_KEEP_H

#include "grader/base/digest.h"
#include "grader/base/file.h"
#include "grader/base/units.h"

#include <glib.h>
#include <inttypes.h>
#include <math.h>

/* Zeroed room for count items. */
void *keep_new(size_t count, size_t size);

/* A new structure with these initialisers: KEEP(struct step, .points = 5). */
#define KEEP(type, ...)                                                                            \
    ((type *)memcpy(keep_new(1, sizeof(type)), &(type){__VA_ARGS__}, sizeof(type)))

/* Equal strings are kept once. So asking again for the same one costs no memory, and a list can be
 * searched for one by its address. The last two take over a string from malloc, or a text. */
__attribute__((format(printf, 1, 2))) const char *keepf(const char *format, ...);
const char *keep_part(const char *string, size_t length);
const char *keep_string(char *string);
const char *keep_text(struct text *text);

/* The SHA-256 of a string. */
const char *keep_digest(const char *string);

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

/* Returns the item. */
void *list_add(struct list *list, const void *item);
struct list list_of(const void *item); /* empty for NULL */
void list_add_once(struct list *list, const void *item);
void list_add_all(struct list *list, struct list others); /* each once */
bool list_has(struct list list, const void *item);
void *list_first(struct list list); /* NULL if it is empty */

/* compare is given two items, and not pointers to them. Equal items keep their order. */
void list_sort(struct list list, GCompareFunc compare);

/* The parts between any of the separators, without the spaces around them and without empty ones.
 */
struct list list_split(const char *string, const char *separators);

/* Lists under string keys. Start with NULL. Nothing is filed under "". */
void index_add(GHashTable **index, const char *key, const void *item);
struct list index_find(GHashTable *index, const char *key);

/* What is filed under the key. If that is nothing yet, it becomes a new zeroed item, which is also
 * added to all. */
void *index_once(GHashTable **index, const char *key, size_t size, struct list *all);

#endif
