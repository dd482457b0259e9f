/* Finding people by what they are called. An entry of the index is one number: the hash of a key
 * above the person's position. That keeps an export of a whole university small, and each hit is
 * checked against the person's own keys. */
#include "grader/base/memory.h"
#include "grader/class/roster/roster.h"
#include "grader/class/sheet/words.h"

#include <stdlib.h>
#include <string.h>

enum {
    POSITION_BITS = 20,
    ROTATION_LIMIT = 6,
};

_Static_assert(ROSTER_ROW_LIMIT <= 1 << POSITION_BITS, "a position must fit below the hash");

void positions_add(struct positions *positions, size_t position)
{
    for (size_t i = 0; i < positions->count; i++)
        if (positions->items[i] == position)
            return;
    positions->items = memory_grow(positions->items, positions->count, sizeof *positions->items);
    positions->items[positions->count++] = position;
}

static void add_key(struct text *keys, enum key_kind kind, const char *prefix, const char *string)
{
    char *key = words_key(string);
    if (*key)
        text_add(keys, "%c%s%s\n", (char)kind, prefix, key);
    free(key);
}

/* "Lee, Ann Marie" is also "Ann Marie Lee". */
static void add_name_keys(struct text *keys, const char *name)
{
    char *words = words_folded(name);
    add_key(keys, KEY_NAME, "", words);
    const char *space = words;
    for (int i = 0; i < ROTATION_LIMIT && (space = strchr(space, ' ')); i++, space++) {
        char *rotated = text_format("%s %.*s", space, (int)(space - words), words);
        add_key(keys, KEY_NAME, "", rotated);
        free(rotated);
    }
    free(words);
}

char *person_keys(const struct person *person)
{
    struct text keys = {0};
    add_key(&keys, KEY_LOGIN, "", person->id);
    char *logins = text_copy(person->logins), *rest = logins;
    for (char *login; *logins && (login = strsep(&rest, "\n"));)
        add_key(&keys, KEY_LOGIN, "", login);
    free(logins);
    add_name_keys(&keys, person->name);
    add_key(&keys, KEY_GROUP, "", person->group);
    if (words_all_digits(person->group)) {
        add_key(&keys, KEY_GROUP, "team", person->group);
        add_key(&keys, KEY_GROUP, "group", person->group);
    }
    return text_take(&keys);
}

bool person_has_key(const struct person *person, enum key_kind kind, const char *key)
{
    char *keys = person_keys(person), *line = text_format("%c%s", (char)kind, key);
    bool has = words_listed(keys, '\n', line);
    free(keys);
    free(line);
    return has;
}

/* Marks each place that one of the words reaches from a place already reached. */
static void reach(const char *key, size_t at, const char *words, bool *reached)
{
    for (size_t length; *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        if (strncmp(key + at, words, length) == 0)
            reached[at + length] = true;
    }
}

bool person_may_be_named(const struct person *person, const char *name)
{
    /* Some systems drop a letter with an accent, so the words count that way too. */
    struct text all = {0};
    text_add(&all, "%s %s ", person->name, person->logins);
    for (const char *at = person->name; *at; at++)
        text_add_bytes(&all, at, (unsigned char)*at < 0x80);
    char *words = words_folded(all.data), *key = words_key(name);
    size_t length = strlen(key);
    bool *reached = memory_new(length + 1, sizeof *reached);
    reached[0] = true;
    for (size_t at = 0; at < length; at++)
        if (reached[at])
            reach(key, at, words, reached);
    bool may_be = reached[length] || !*person->name || words_same_key(name, person->id);
    free(reached);
    free(key);
    free(words);
    text_free(&all);
    return may_be;
}

/* FNV-1a, moved above the position. */
static uint64_t hash_of(char kind, const char *key, size_t length)
{
    uint64_t hash = 0xcbf29ce484222325 ^ (unsigned char)kind;
    for (size_t i = 0; i < length; i++)
        hash = (hash * 0x100000001b3) ^ (unsigned char)key[i];
    return hash << POSITION_BITS;
}

static int ascending(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

void roster_index(struct roster *roster)
{
    roster->index_count = 0;
    for (size_t i = 0; i < roster->count; i++) {
        char *keys = person_keys(&roster->people[i]);
        for (const char *line = keys, *end; (end = strchr(line, '\n')); line = end + 1) {
            roster->index = memory_grow(roster->index, roster->index_count, sizeof *roster->index);
            roster->index[roster->index_count++] =
                hash_of(*line, line + 1, (size_t)(end - line - 1)) | i;
        }
        free(keys);
    }
    if (roster->index_count > 0)
        qsort(roster->index, roster->index_count, sizeof *roster->index, ascending);
}

void roster_find(const struct roster *roster, enum key_kind kind, const char *key,
                 struct positions *found)
{
    uint64_t hash = hash_of((char)kind, key, strlen(key));
    size_t low = 0;
    for (size_t high = roster->index_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (roster->index[middle] < hash)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < roster->index_count && roster->index[low] - hash < 1U << POSITION_BITS; low++) {
        size_t position = roster->index[low] - hash;
        const struct person *person = &roster->people[position];
        if (!person->is_repeat && found->count < ROSTER_CLASS_LIMIT &&
            person_has_key(person, kind, key))
            positions_add(found, position);
    }
}
